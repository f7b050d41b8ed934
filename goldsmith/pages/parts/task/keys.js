// The keys of a screen on which someone decides.
//
// Streamlit's own shortcuts act at once, so a key that comes while the page is being drawn is lost, or meets a button
// that is about to be enabled. They also fire behind a dialog, and again while a key is held down. So the keys are
// taken here, and wait their turn: each presses its button once the page has finished with the one before. What is
// typed after a key that leads to a box, such as a dialog's, goes into that box.
window.goldsmithKeys ??= (() => {
    const POLL_MS = 30;
    const WAIT_FOR_A_RUN_MS = 600;
    const WAIT_FOR_A_BUSY_SERVER_MS = 10_000;
    const QUESTION = '[class*="st-key-gs-question"] input';
    const DIALOG_BOX = '[role="dialog"]:not(:has(:is(input, textarea):focus)) textarea';
    const waiting = [];
    let isPressing = false;

    const sleep = () => new Promise(resolve => setTimeout(resolve, POLL_MS));
    const isRunning = () => document.querySelector('[data-testid="stApp"]')?.dataset.testScriptState !== "notRunning";
    // The first box of its kind is a skeleton while the browser fetches its code.
    const isIdle = () => !isRunning() && !document.querySelector('[data-testid="stSkeleton"]');
    const hasDialog = () => Boolean(document.querySelector('[role="dialog"]'));

    /** Return a name for what is on the screen. */
    function screen() {
        // The class that holds this container's key changes with the task, its stage and the set of a line-up.
        const pane = document.querySelector('[class*="st-key-gs-pane-0"]')?.className;
        // A click is dropped when there is news on the task. Keys that waited behind it were pressed without that news.
        const dropped = document.getElementById("gs-kept-text")?.dataset.droppedClicks;
        return [pane, dropped, document.getElementById("gs-keys")?.dataset.showing].join();
    }

    /** A quick run can pass unseen, and a busy server starts late. Only the first of those changes the page. */
    async function runEnds() {
        let patience = WAIT_FOR_A_BUSY_SERVER_MS;
        const changes = new MutationObserver(() => { patience = WAIT_FOR_A_RUN_MS; });
        changes.observe(document.body, {childList: true, characterData: true, subtree: true});
        for (let waited = 0; isIdle() && waited < patience; waited += POLL_MS) await sleep();
        changes.disconnect();
        await pageIsDrawn();
    }

    async function pageIsDrawn() {
        do {
            while (!isIdle()) await sleep();
            await sleep();
        } while (!isIdle());
    }

    function buttonOf(key) {
        const buttons = [...document.querySelectorAll("button:enabled")];
        return buttons.find(button => button.querySelector("kbd")?.textContent.trim().toLowerCase() === key);
    }

    async function pressWaitingKeys() {
        isPressing = true;
        while (waiting.length) {
            await pageIsDrawn();
            const {key, meantFor} = waiting.shift();
            // A key must never land on a task that was not on the screen when it was pressed.
            if (hasDialog() || meantFor !== screen()) continue;
            if (key === "q") typeAheadInto(document.querySelector(QUESTION));
            const button = buttonOf(key);
            if (button) {
                button.click();
                await runEnds();
                typeAheadInto(document.querySelector(DIALOG_BOX));
            }
        }
        isPressing = false;
    }

    /** Go to a box, if there is one, and give it the keys that have come meanwhile. */
    function typeAheadInto(box) {
        if (!box) return;
        box.focus();
        const typedAhead = waiting.splice(0).map(one => one.character).join("");
        // Unlike setting the value, this counts as the person's own typing, so the text is kept.
        if (typedAhead) document.execCommand("insertText", false, typedAhead);
    }

    async function goToNextQuestion() {
        await runEnds();
        document.querySelector(QUESTION)?.focus();
    }

    function onKey(event) {
        if (!document.getElementById("gs-keys") || event.ctrlKey || event.metaKey || event.altKey) return;
        const key = event.key.toLowerCase();
        if (event.target.matches(QUESTION)) {
            if (key === "enter") goToNextQuestion();
            if (key === "escape") event.target.blur();
            return;
        }
        if (event.target.matches("input, textarea")) return;
        const character = event.key.length === 1 ? event.key : "";
        if (isPressing && character && !event.repeat) {
            event.stopImmediatePropagation();
            event.preventDefault();
            waiting.push({key, character, meantFor: screen()});
            return;
        }
        // On a control that has the focus, Enter keeps its meaning. An outcome that was just clicked is no such control.
        const isOnAControl = event.target.matches("a, button, summary") && !event.target.closest('[class*="gs-pick"]');
        if (!/^[a-z0-9]$/.test(key) && (key !== "enter" || isOnAControl || hasDialog())) {
            if (key === "enter" && isOnAControl) event.stopImmediatePropagation();
            return;
        }
        event.stopImmediatePropagation();
        if (event.repeat || hasDialog()) return;
        event.preventDefault();
        waiting.push({key, character, meantFor: screen()});
        if (!isPressing) pressWaitingKeys();
    }

    window.addEventListener("keydown", onKey, true);
    return onKey;
})();

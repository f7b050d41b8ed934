// The keys of a screen that has a bar of decisions.
//
// Streamlit's own shortcuts act at once, so a key that comes while the page is being drawn is lost, or meets a button
// that is about to be enabled. They also fire behind a dialog, and again while a key is held down. So the keys are
// taken here, and wait their turn: each presses its button once the page has finished with the one before.
window.goldsmithKeys ??= (() => {
    const POLL_MS = 30;
    const WAIT_FOR_A_RUN_MS = 600;  // A button that starts no run in this time is taken to need none.
    const QUESTION = '[class*="st-key-gs-question"] input';
    const waiting = [];
    let isPressing = false;

    const sleep = () => new Promise(resolve => setTimeout(resolve, POLL_MS));
    const isIdle = () => document.querySelector('[data-testid="stApp"]')?.dataset.testScriptState === "notRunning";
    const hasDialog = () => Boolean(document.querySelector('[role="dialog"]'));
    // The class that holds this container's key changes with the task, its stage and the set of a line-up.
    const screen = () => document.querySelector('[class*="st-key-gs-pane-0"]')?.className;

    async function runEnds() {
        for (let waited = 0; isIdle() && waited < WAIT_FOR_A_RUN_MS; waited += POLL_MS) await sleep();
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
            const button = buttonOf(key);
            if (button) {
                button.click();
                await runEnds();
                // The key opened a dialog, so the next keys are meant for its box.
                document.querySelector('[role="dialog"]:not(:has(:is(input, textarea):focus)) textarea')?.focus();
            }
        }
        isPressing = false;
    }

    async function goToNextQuestion() {
        await runEnds();
        document.querySelector(QUESTION)?.focus();
    }

    function onKey(event) {
        if (!document.querySelector(".st-key-gs-decision") || event.ctrlKey || event.metaKey || event.altKey) return;
        const key = event.key.toLowerCase();
        if (event.target.matches(QUESTION)) {
            if (key === "enter") goToNextQuestion();
            if (key === "escape") event.target.blur();
            return;
        }
        if (event.target.matches("input, textarea")) return;
        // On a control that has the focus, Enter keeps its meaning. An outcome that was just clicked is no such control.
        const isOnAControl = event.target.matches("a, button, summary") && !event.target.closest('[class*="gs-pick"]');
        if (!/^[a-z0-9]$/.test(key) && (key !== "enter" || isOnAControl || hasDialog())) {
            if (key === "enter" && isOnAControl) event.stopImmediatePropagation();
            return;
        }
        event.stopImmediatePropagation();
        if (event.repeat || hasDialog()) return;
        event.preventDefault();
        if (key === "q") {
            document.querySelector(QUESTION)?.focus();
            return;
        }
        waiting.push({key, meantFor: screen()});
        if (!isPressing) pressWaitingKeys();
    }

    window.addEventListener("keydown", onKey, true);
    return onKey;
})();

// Text that waits for a button: a comment, a clause, a search. It is kept until it is sent or cancelled.
//
// An entry has the `text`, and the `base` that its box held before. It is live while its box shows the text, and waits
// otherwise. A waiting text is put back only into a box that is empty or holds the base. Any other content is newer
// than the text, which is then only offered.
//
// No page says that it has taken a text, so that is read from what follows a press of one of the box's buttons: its
// dialog closes, or a toast appears, or the box is emptied or removed and no error shows. In doubt, the text is kept.
// Closing a dialog cancels its text, unless the page has refused it: the person may be closing it to see why.

import * as boxes from "./boxes.js";
import * as page from "./page.js";
import * as store from "./store.js";

// What happens when the page has been idle for this many ticks is no result of a press. A busy server may start late.
const CLOSING_TICKS = 10;
const ANSWER_TICKS = 200;
const valuesBefore = new WeakMap();

export function unsentEntries() {
    return [...store.entries].filter(entry => entry.name);
}

export function beforeTyping(box) {
    valuesBefore.set(box, box.value);
}

export function onTyping(box) {
    const [name] = [...boxes.boxesByName()].find(([, other]) => other === box);
    const entry = unsentEntries().find(one => one.state.isLive && one.state.box === box) ?? {
        base: valuesBefore.get(box) ?? "",
        isBrief: boxes.isBrief(box),
        label: boxes.labelOf(box),
        dialog: boxes.titleOf(box),
        pageTitle: document.title,
    };
    Object.assign(entry, {name, text: box.value, place: page.place, maybeSent: false});
    makeLive(entry, box);
    if (boxes.isSecret(box) || entry.text === entry.base || !entry.text) {
        store.drop(entry);
    } else {
        store.keep(entry);
    }
}

/** Note a press of a button, or of a key that stands for one. A dialog also ends on Escape, and on a click outside. */
export function onPress(target, isButton) {
    page.countToasts();
    for (const entry of unsentEntries()) {
        const {box, dialog, isLive} = entry.state;
        const isOwn = isButton && isLive && box.type !== "search" && actsOn(target, box);
        if (isOwn || dialog?.isConnected) {
            const isNear = isOwn && boxes.groupOf(target) === boxes.groupOf(box);
            const wasRefused = !isOwn && page.showsAnError(dialog);
            entry.state.press = {...page.counts, isOwn, isNear, wasRefused, idleTicks: 0};
        } else if (entry.state.press?.isAnswered) {
            entry.state.press = null;
        }
        if (isOwn) setMaybeSent(entry, true);
    }
}

/** A choice ends the search for it. If the search was the option's whole name, the box shows no sign of that. */
export function onChoice() {
    const names = [...document.querySelectorAll(boxes.OPTION)].map(option => option.textContent);
    for (const entry of unsentEntries()) {
        const {box, isLive} = entry.state;
        if (isLive && boxes.isPicker(box) && names.includes(entry.text)) store.drop(entry);
    }
}

function actsOn(button, box) {
    const follows = button === box || box.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING;
    const group = boxes.groupOf(button);
    return Boolean(follows) && (boxes.groupOf(box) === group || boxes.isInFoldOf(box, group));
}

/** Bring the entries up to date with an idle page, and put back what can be. */
export function update() {
    if (!unsentEntries().length) return;
    const named = boxes.boxesByName();
    for (const entry of unsentEntries()) {
        const outcome = outcomeOfPress(entry);
        if (outcome === "taken") {
            store.drop(entry);
        } else if (outcome !== "unknown" && entry.state.isLive) {
            follow(entry, named);
        } else if (!entry.state.isLive) {
            meet(entry, entry.place === page.place ? named.get(entry.name) : undefined);
        }
    }
}

function outcomeOfPress(entry) {
    const {press, box, dialog} = entry.state;
    if (!press) return "none";
    if (press.disconnections !== page.counts.disconnections) {
        entry.state.press = null;
        return "none";
    }
    if (dialog && !dialog.isConnected) return press.wasRefused ? "none" : "taken";
    press.idleTicks += 1;
    if (press.idleTicks > (press.isOwn ? ANSWER_TICKS : CLOSING_TICKS)) entry.state.press = null;
    if (!press.isOwn) return "none";
    // A form empties its boxes at the press, before the server has accepted anything.
    if (press.runs === page.counts.runs) return "unknown";
    const isGone = !box.isConnected || box.value !== entry.text;
    const hasToast = (press.isNear || isGone) && press.toasts !== page.counts.toasts;
    const wasDropped = press.droppedClicks !== page.counts.droppedClicks;
    if (!wasDropped && (hasToast || (isGone && !page.showsAnError()))) return "taken";
    press.isAnswered = true;
    setMaybeSent(entry, false);
    return "none";
}

function follow(entry, named) {
    const {box, disconnections} = entry.state;
    const wasCutOff = disconnections !== page.counts.disconnections;
    if (box.isConnected && box.value === entry.text) {
        entry.state.disconnections = page.counts.disconnections;
        const [name] = [...named].find(([, other]) => other === box);
        if (entry.place !== page.place || entry.name !== name) {
            Object.assign(entry, {place: page.place, name});
            store.rewrite(entry);
        }
        return;
    }
    // The page has changed the box, as a picker does on a choice. That ends a search, but must not cost any writing.
    const isReplaced = box.isConnected && !wasCutOff;
    if (entry.isBrief && (isReplaced || boxes.isPicker(box))) {
        store.drop(entry);
        return;
    }
    entry.state.isLive = false;
    entry.isLeft = entry.isBrief && !wasCutOff;
    store.rewrite(entry);
    // Putting text back where the page has just removed it could go on for ever. A form's error is no such removal.
    entry.state.isOnlyOffered = isReplaced && !box.closest(boxes.FORM);
}

function meet(entry, box) {
    entry.state.shownAt = box;
    if (!box || box.disabled) return;
    const isTaken = unsentEntries().some(other => other.state.isLive && other.state.box === box);
    if (box.value === entry.text) {
        // In a page that was loaded afresh, the text can only have come from the server, which therefore has it.
        if (entry.state.box && !isTaken) makeLive(entry, box);
        else store.drop(entry);
        return;
    }
    if (entry.isLeft && !page.isReturnedTo) {
        store.drop(entry);  // Whoever leaves a search, and comes to its page anew, wants a new one.
        return;
    }
    const isUnchanged = box.value === entry.base || !box.value;
    if (isUnchanged && !isTaken && !entry.maybeSent && !entry.state.isOnlyOffered && !boxes.isPicker(box)) {
        putBack(entry, box);
    }
}

export function putBack(entry, box, text = entry.text) {
    unsentEntries().filter(other => other.state.isLive && other.state.box === box).forEach(store.drop);
    Object.assign(entry, {base: box.value, text, maybeSent: false});
    makeLive(entry, box);
    entry.state.isPutBack = true;
    store.keep(entry);
    if (boxes.isPicker(box)) box.focus();
    boxes.typeInto(box, text);
    if (!boxes.isPicker(box)) boxes.send(box);
}

export function discard(entry) {
    store.drop(entry);
    if (!entry.state.isLive) return;
    boxes.typeInto(entry.state.box, entry.base);
    boxes.send(entry.state.box);
}

function makeLive(entry, box) {
    entry.isLeft = false;
    const {disconnections} = page.counts;
    entry.state = {isLive: true, box, dialog: boxes.dialogOf(box), disconnections, isPutBack: entry.state?.isPutBack};
}

/** If the tab ends between a press and its answer, nobody knows whether the text was sent. */
function setMaybeSent(entry, maybeSent) {
    if (entry.maybeSent === maybeSent || entry.isBrief) return;
    entry.maybeSent = maybeSent;
    store.rewrite(entry);
}

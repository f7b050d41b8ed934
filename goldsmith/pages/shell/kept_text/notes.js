// What the person is told about kept text: under its box, or at the top of the page while its box is not there.

import * as autosave from "./autosave.js";
import * as boxes from "./boxes.js";
import * as page from "./page.js";
import * as store from "./store.js";
import * as unsent from "./unsent.js";

const FAILING = "This browser can't keep what you type: its storage is full or turned off. Send it before you reload.";
const drawn = new Map();

/** Draw the notes that are due, and remove the others. */
export function update() {
    const top = document.querySelector('[data-testid="stMainBlockContainer"]');
    const due = new Map();
    for (const entry of unsent.unsentEntries()) {
        const {isLive, isPutBack, box, shownAt} = entry.state;
        if (isLive && isPutBack && !entry.isBrief) {
            due.set(`back ${entry.item}`, [boxes.widgetOf(box), () => putBackNote(entry)]);
        } else if (!isLive && shownAt) {
            due.set(`offer ${entry.item}`, [boxes.widgetOf(shownAt), () => offerNote(entry, shownAt)]);
        } else if (!isLive && !entry.isBrief && entry.place === page.place) {
            due.set(`away ${entry.item}`, [top, () => awayNote(entry)]);
        }
    }
    for (const entry of store.entries) {
        // The editor does not open, as when the task has been given another id.
        if (entry.task && entry.place === page.place && !autosave.isOfOpenTask(entry)) {
            due.set(`away ${entry.item}`, [top, () => awayNote(entry)]);
        }
    }
    const elsewhere = [...store.entries, ...store.leftEntries].filter(one => !one.isBrief && one.place !== page.place);
    if (page.isHome() && elsewhere.length) {
        due.set(elsewhere.map(entry => entry.item).join(), [top, () => elsewhereNote(elsewhere)]);
    }
    if (store.isFailing) due.set("failing", [top, () => element("div", FAILING)]);
    draw(due, top);
}

function draw(due, top) {
    for (const [name, note] of drawn) {
        if (note.parentElement === due.get(name)?.[0]) continue;
        note.remove();
        drawn.delete(name);
    }
    for (const [name, [parent, make]] of due) {
        if (drawn.has(name) || !parent) continue;
        const note = make();
        note.classList.add("gs-kept");
        note.setAttribute("role", "status");
        if (parent === top) parent.prepend(note);
        else parent.append(note);
        drawn.set(name, note);
    }
}

function putBackNote(entry) {
    const note = element("div", "This is what you had typed, and not sent. ", discardButton(entry));
    note.className = "gs-kept-quiet";
    return note;
}

function offerNote(entry, box) {
    let words = "You had typed this here, and not sent it.";
    if (entry.maybeSent) {
        words = "You had typed this here. It may have been sent already.";
    } else if (!entry.isBrief && box.value !== entry.base) {
        words = "The text above has changed since you typed this here.";
    }
    const use = button("Use this text", () => unsent.putBack(entry, box));
    return element("div", words, element("blockquote", entry.text), use, discardButton(entry));
}

function awayNote(entry) {
    const where = entry.dialog ? `“${entry.label}”, in “${entry.dialog}”` : `“${entry.label}”`;
    const doubt = entry.maybeSent ? "It may have been sent already." : "Open that again, and it is put back.";
    const words = `You had typed this under ${where}. ${doubt}`;
    return element("div", words, element("blockquote", entry.text), discardButton(entry));
}

/** The texts themselves are shown only on their own pages. */
function elsewhereNote(entries) {
    const note = element("details", element("summary", `Text that you typed and did not send (${entries.length})`));
    for (const entry of entries) {
        const link = element("a", `${entry.pageTitle.replace(" · Goldsmith", "")}: ${entry.label}`);
        link.href = entry.place;
        note.append(element("div", link, ` ${new Date(entry.at).toLocaleString()} `, discardButton(entry)));
    }
    return note;
}

function discardButton(entry) {
    return button("Discard it", () => unsent.discard(entry));
}

function button(label, act) {
    const made = element("button", label);
    made.type = "button";
    made.addEventListener("click", act);
    return made;
}

/** Strings go in as text, never as HTML. */
function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
}

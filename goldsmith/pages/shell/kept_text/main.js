// Keeps what is typed in any box. This file listens to the person, and looks at the page a few times a second.
//
// store.js keeps the entries, boxes.js and page.js know Streamlit's markup, and notes.js draws what the person is told.
// The editor's text saves itself (autosave.js). All other text waits for a button (unsent.js).
// history.js mends Back, which would otherwise lose what an address holds.

import * as autosave from "./autosave.js";
import * as boxes from "./boxes.js";
import "./history.js";
import * as notes from "./notes.js";
import * as page from "./page.js";
import * as store from "./store.js";
import * as unsent from "./unsent.js";

const TICK_MS = 80;
const BUTTONS = ':is([data-testid="stButton"], [data-testid="stFormSubmitButton"]) button';
const SIGN_OUT = ".st-key-gs-sign-out button";
let lastPlace = null;
let wasIdle = false;

function isKept(target) {
    return store.hasOwner() && boxes.isBox(target) && !autosave.isHandingBox(target);
}

function listen(kind, act) {
    addEventListener(kind, act, true);
}

listen("beforeinput", ({target}) => {
    if (isKept(target)) unsent.beforeTyping(target);
});

function onTyping({target, isTrusted, isComposing, type}) {
    // What these scripts type themselves is not "trusted".
    if (!isKept(target) || (type === "input" && !isTrusted)) return;
    if (autosave.fieldOf(target)) autosave.onTyping(target, isComposing);
    else unsent.onTyping(target);
}
listen("input", onTyping);
listen("compositionend", onTyping);

listen("focusout", ({target}) => {
    if (isKept(target) && autosave.fieldOf(target)) autosave.onSending(target);
});

listen("keydown", ({target, key, ctrlKey, metaKey}) => {
    if (key === "Escape") unsent.onPress(target, false);
    if (key !== "Enter") return;
    unsent.onChoice();
    const hasModifier = ctrlKey || metaKey;
    const sendsBox = isKept(target) && (hasModifier || target.matches("input"));
    if (sendsBox && autosave.fieldOf(target)) autosave.onSending(target);
    else unsent.onPress(target, sendsBox && (hasModifier || Boolean(target.closest(boxes.FORM))));
});

listen("click", ({target}) => {
    if (target.closest(SIGN_OUT)) store.dropAll();
    else unsent.onPress(target, Boolean(target.closest(BUTTONS)));
});
listen("pointerdown", ({target}) => {
    if (target.closest(boxes.OPTION)) unsent.onChoice();
});
// A dialog closes when the pointer is lifted outside it, which may be before any click.
listen("pointerup", ({target}) => unsent.onPress(target, false));

addEventListener("beforeunload", event => {
    if (store.isFailing && [...store.entries].some(entry => !entry.isBrief)) event.preventDefault();
});

function tick() {
    page.readMarker();
    const marker = page.marker();
    const isNewOwner = marker && store.setOwner(marker.owner);
    if (isNewOwner || page.place !== lastPlace) store.callTheRoll();
    lastPlace = page.place;
    page.countToasts();
    // One run may follow another at once, so a single idle look proves nothing.
    const isIdle = wasIdle && page.isIdle();
    wasIdle = page.isIdle();
    if (isIdle) {
        store.takeOver(entry => entry.place === page.place || autosave.isOfOpenTask(entry));
        unsent.update();
        notes.update();
    }
    autosave.update(isIdle);
}
tick();
setInterval(tick, TICK_MS);

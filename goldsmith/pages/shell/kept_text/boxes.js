// Streamlit's boxes, as the browser sees them: finding them, naming them, and typing into them.

const WRITING = '[data-testid="stTextArea"], [data-testid="stTextInput"]';
const PICKERS = '[data-testid="stSelectbox"], [data-testid="stMultiSelect"]';
const WIDGETS = `${WRITING}, ${PICKERS}, [data-testid="stNumberInput"]`;
const BOXES = `:is(${WIDGETS}) :is(textarea, input:not([type="hidden"]))`;
const DIALOG = '[data-testid="stDialog"]';
export const OPTION = '[role="option"]';
export const FORM = '[data-testid="stForm"]';
const GROUPS = `${FORM}, ${DIALOG}, [data-testid="stPopoverBody"], [data-testid="stExpander"], [role="tabpanel"]`;
const FRESH_PART = /[0-9a-f]{32}/g;  // What `fresh_key` adds to a key.

// A secret that is typed or pasted where none belongs. An address is caught as soon as its password begins.
const SECRETS = [
    /:\/\/[^\s/]*@/,
    /:\/\/[^\s/:[]*:\d*[a-z_!$%*+=~-]/i,
    /[?&][\w-]*(key|token|secret|password)=/i,
    /\b(sk-|hf_|gsk_|xai-|AIza|AKIA|eyJ)[\w-]{12}/,
];

export function allBoxes() {
    return [...document.querySelectorAll(BOXES)];
}

export function isBox(element) {
    return element instanceof Element && element.matches(BOXES);
}

export function isSecret(box) {
    // While a password is shown, its box is of the type "text". Only the button that hides it again gives it away.
    const isPassword = box.type === "password" || widgetOf(box).querySelector("button[aria-pressed]");
    return Boolean(isPassword) || SECRETS.some(pattern => pattern.test(box.value));
}

export function isPicker(box) {
    return Boolean(box.closest(PICKERS));
}

/** Return whether a box is for a search, a number or a choice, rather than for writing. */
export function isBrief(box) {
    return box.type === "search" || !box.closest(WRITING);
}

export function widgetOf(box) {
    return box.closest(WIDGETS);
}

export function dialogOf(element) {
    return element.closest(DIALOG);
}

/** Return the form, dialog, fold or tab whose buttons act on an element. It is null for the page itself. */
export function groupOf(element) {
    return element.closest(GROUPS);
}

/** Return whether an element is in a fold, or a fold of a fold, that stands directly in this group. */
export function isInFoldOf(element, group) {
    let own = groupOf(element);
    while (own?.matches('[data-testid="stExpander"]')) {
        own = groupOf(own.parentElement);
        if (own === group) return true;
    }
    return false;
}

export function labelOf(box) {
    const label = box.getAttribute("aria-label") ?? widgetOf(box).querySelector("label")?.textContent ?? "";
    return label.replace(/\\(.)/g, "$1");
}

export function titleOf(box) {
    return dialogOf(box)?.querySelector('[slot="title"]')?.textContent ?? "";
}

/** Return the box's own key, or else that of the nearest container that has one. */
export function keyOf(box) {
    return box.closest('[class*="st-key-"]')?.className.match(/st-key-(\S+)/)[1] ?? "";
}

/** Return the boxes on the screen, by names that stay the same through a reload. */
export function boxesByName() {
    const named = new Map();
    for (const box of allBoxes()) {
        const parts = [titleOf(box), keyOf(box).replace(FRESH_PART, ""), labelOf(box)];
        let number = 1;
        while (named.has(JSON.stringify([...parts, number]))) number += 1;
        named.set(JSON.stringify([...parts, number]), box);
    }
    return named;
}

/** Put text in a box as if it had been typed. React notices only a value that is set through the prototype. */
export function typeInto(box, text) {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(box), "value").set.call(box, text);
    box.dispatchEvent(new Event("input", {bubbles: true}));
}

/** Have Streamlit send a box's text to the server, as it does when the box is left. The focus stays where it is. */
export function send(box) {
    setTimeout(() => box.dispatchEvent(new FocusEvent("focusout", {bubbles: true})));
}

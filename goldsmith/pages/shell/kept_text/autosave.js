// The editor's text, which saves itself. goldsmith/pages/editor/recovery.py is the other half of this file.
//
// The editor says in a receipt which texts it has. A text is kept here until a receipt shows it, and so is an edit
// that the editor could not store. What is left from another session is handed back to the editor, which alone can
// tell whether someone has changed the task since.

import * as boxes from "./boxes.js";
import * as page from "./page.js";
import * as store from "./store.js";

const KEY = /^gs-autosave-.*-(\w+)$/;
const PAUSE_MS = 1500;
const LONGEST_WAIT_MS = 10_000;  // Steady typing is saved this often.
const HANDING_BOX = ".st-key-gs-handed-back textarea";
let handing = null;
let lastReceipt = {};

/** Return the task's field that a box saves itself to, if it does. */
export function fieldOf(box) {
    return boxes.isBrief(box) ? undefined : boxes.keyOf(box).match(KEY)?.[1];
}

export function isHandingBox(box) {
    return box.matches(HANDING_BOX);
}

function receipt() {
    const code = document.querySelector("[data-receipt]")?.dataset.receipt;
    if (code !== lastReceipt.code) lastReceipt = {code, content: code && JSON.parse(decodeURIComponent(code))};
    return lastReceipt.content;
}

export function isOfOpenTask(entry) {
    return Boolean(entry.task) && entry.task === receipt()?.task;
}

function entriesOf({task}) {
    return [...store.entries].filter(entry => entry.task === task);
}

function newEntry({task, session}, label) {
    return {task, session, label, place: page.place, pageTitle: document.title, state: {}};
}

export function onTyping(box, isComposing) {
    const field = fieldOf(box);
    const now = receipt();
    if (!now) return;
    // `bases` are the texts that this one may replace: what the editor had, and what has been sent to it since.
    const entry = entriesOf(now).find(one => one.field === field && one.state.box === box) ?? {
        ...newEntry(now, boxes.labelOf(box)),
        field,
        bases: [now.texts[field]],
    };
    entry.text = box.value;
    Object.assign(entry.state, {box, isComposing, isSent: false});
    entry.state.unsentSince ??= Date.now();
    store.keep(entry);
    showWhetherSaved();
}

/** Note that a box's text is on its way to the server. */
export function onSending(box) {
    for (const entry of store.entries) {
        if (entry.state.box !== box || entry.state.isSent) continue;
        Object.assign(entry.state, {isSent: true, unsentSince: null, disconnections: page.counts.disconnections});
        entry.bases.push(entry.text);
        store.rewrite(entry);
    }
}

export function update(isIdle) {
    const now = receipt();
    if (now && isIdle) {
        finishHanding(now);
        keepHeldEdit(now);
        for (const entry of entriesOf(now)) {
            if (entry.field && entry.session === now.session) saveOrDrop(entry, now);
        }
        handBack(now);
    }
    showWhetherSaved();
}

/** An entry that loses its session is handed back, which does no harm if the editor has the text after all. */
function saveOrDrop(entry, now) {
    const {box, isSent, isComposing, unsentSince, disconnections} = entry.state;
    const isReceived = isSent && now.received[entry.field] === entry.text;
    const isUnchanged = now.texts[entry.field] === entry.text && entry.bases.at(-1) === entry.text;
    if (isReceived || isUnchanged) {
        store.drop(entry);
    } else if (isSent) {
        if (disconnections !== page.counts.disconnections) entry.session = null;  // It may never have arrived.
    } else if (!box?.isConnected || box.value !== entry.text) {
        entry.session = null;  // The box went without being left, as it does on Back.
    } else if (!isComposing) {
        if (Date.now() - entry.at > PAUSE_MS || Date.now() - unsentSince > LONGEST_WAIT_MS) boxes.send(box);
    }
}

function keepHeldEdit(now) {
    const kept = entriesOf(now).find(entry => entry.held && entry.session === now.session);
    if (!now.held) {
        if (kept) store.drop(kept);
    } else if (kept?.state.receipt !== now) {
        const entry = kept ?? newEntry(now, "An edit that is not saved");
        entry.held = now.held;
        entry.text = Object.values(now.texts).filter(Boolean).join("\n\n");
        entry.state.receipt = now;
        store.keep(entry);
    }
}

/** Hand back what one earlier session left. The editor holds one unsaved edit at a time, so others wait their turn. */
function handBack(now) {
    const left = entriesOf(now).filter(entry => entry.session !== now.session);
    const box = document.querySelector(HANDING_BOX);
    if (handing || now.held || !left.length || !box) return;
    const entries = left.filter(entry => entry.session === left[0].session);
    const typed = entries.filter(entry => entry.field).map(({field, text, bases}) => ({field, text, bases}));
    const id = Math.random().toString(36).slice(2);
    const texts = new Map(entries.map(entry => [entry, entry.text]));
    handing = {id, texts, session: now.session, disconnections: page.counts.disconnections};
    boxes.typeInto(box, JSON.stringify({id, typed, held: entries.find(entry => entry.held)?.held}));
    boxes.send(box);
}

function finishHanding(now) {
    if (handing?.session !== now.session || handing.disconnections !== page.counts.disconnections) handing = null;
    if (handing?.id !== now.taken_back) return;
    for (const [entry, text] of handing.texts) {
        if (entry.text === text) {
            store.drop(entry);
        } else {
            entry.session = now.session;  // More has been typed meanwhile.
            entry.bases.push(text);
        }
    }
    handing = null;
}

/** The style sheet turns the header's "Saved" into these words. */
function showWhetherSaved() {
    const now = receipt();
    const isWaiting = now && entriesOf(now).some(entry => entry.field || entry.session !== now.session);
    let saving = "";
    if (isWaiting) saving = page.isConnected() ? "Saving…" : "Not saved yet";
    if (document.body.dataset.saving !== saving) document.body.dataset.saving = saving;
}

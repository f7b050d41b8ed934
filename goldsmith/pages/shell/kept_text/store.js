// The entries that this browser keeps. An entry is the text of one box, with what is needed to put it back.
//
// Each is one item of localStorage, written at every key, and belongs to one person and one tab. A tab takes over only
// the entries of tabs that are gone, so two tabs on the same page never disturb each other.

const PREFIX = "goldsmith-typed";
const HOUR_MS = 3_600_000;
const WRITING_LIFE_MS = 14 * 24 * HOUR_MS;
const BRIEF_LIFE_MS = HOUR_MS;  // A search or a number that came back days later would only puzzle.
const ROLL_CALL_MS = 300;  // Open tabs answer well within this.

const thisTab = Math.random().toString(36).slice(2);
const channel = new BroadcastChannel(PREFIX);
const openTabs = new Set();
let rollCallEnds = 0;
let owner = "";

/** This tab's entries. Their `state` is for this tab alone, and is not stored. */
export const entries = new Set();
/** The entries of tabs that are gone, as the last roll call found them, which this tab has not taken over. */
export let leftEntries = [];
export let isFailing = false;

channel.onmessage = ({data}) => {
    if (data.calls) channel.postMessage({answers: thisTab});
    if (data.answers) openTabs.add(data.answers);
    if (data.signsOut === owner) setOwner("");
};

export function hasOwner() {
    return Boolean(owner);
}

/** Say whose entries to work with. Return whether that is a change. */
export function setOwner(name) {
    if (name === owner) return false;
    owner = name;
    entries.clear();
    leftEntries = [];
    return true;
}

export function keep(entry) {
    entry.item ??= `${PREFIX} ${owner} ${Math.random().toString(36).slice(2)}`;
    entry.tab = thisTab;
    entry.at = Date.now();
    entries.add(entry);
    rewrite(entry);
}

/** Store a change to an entry, without making it any younger. */
export function rewrite(entry) {
    try {
        localStorage.setItem(entry.item, JSON.stringify({...entry, state: undefined}));
        isFailing = false;
    } catch {
        isFailing = true;  // The disk is full, or the browser lets this site store nothing.
    }
}

export function drop(entry) {
    entries.delete(entry);
    leftEntries = leftEntries.filter(other => other !== entry);
    try {
        localStorage.removeItem(entry.item);
    } catch {
        isFailing = true;
    }
}

/** Remove all that is kept for this person, in every tab. */
export function dropAll() {
    channel.postMessage({signsOut: owner});
    storedEntries().filter(isOwners).forEach(drop);
    setOwner("");
}

/** Ask which tabs are open. `takeOver` acts on their answers. */
export function callTheRoll() {
    openTabs.clear();
    rollCallEnds = Date.now() + ROLL_CALL_MS;
    channel.postMessage({calls: true});
}

/** Once a roll call has ended, take over what tabs that are gone have left, if `belongsHere` says so. */
export function takeOver(belongsHere) {
    if (!rollCallEnds || Date.now() < rollCallEnds) return;
    rollCallEnds = 0;
    leftEntries = [];
    for (const entry of storedEntries()) {
        if (Date.now() - entry.at > (entry.isBrief ? BRIEF_LIFE_MS : WRITING_LIFE_MS)) {
            [...entries, entry].filter(one => one.item === entry.item).forEach(drop);
        } else if (isOwners(entry) && entry.tab !== thisTab && !openTabs.has(entry.tab)) {
            if (belongsHere(entry)) {
                entry.tab = thisTab;
                entries.add(entry);
                rewrite(entry);
            } else {
                leftEntries.push(entry);
            }
        }
    }
}

function isOwners(entry) {
    return entry.item.startsWith(`${PREFIX} ${owner} `);
}

function storedEntries() {
    try {
        const items = Object.keys(localStorage).filter(item => item.startsWith(`${PREFIX} `));
        const found = items.map(item => ({...JSON.parse(localStorage.getItem(item)), item, state: {}}));
        return found.sort((first, second) => second.at - first.at);
    } catch {
        isFailing = true;
        return [];
    }
}

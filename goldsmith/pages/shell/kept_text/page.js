// What the page is doing: where it is, whether the server answers, and how a run ended.

const app = document.querySelector('[data-testid="stApp"]');
const seenToasts = new WeakSet();

/** These count up, so that anyone can tell whether one has happened since a given moment. */
export const counts = {runs: 0, disconnections: 0, toasts: 0, droppedClicks: 0};
/** The address of what is on the screen. The browser's own changes first, while the old page is still shown. */
export let place = address();
/** Whether the page came by Back, Forward or a reconnection, rather than by a click. */
export let isReturnedTo = false;
addEventListener("popstate", () => { isReturnedTo = true; });
addEventListener("click", () => { isReturnedTo = false; }, true);

let wasRunning = false;
let wasConnected = true;
let isOutOfDate = false;
let lastRun = marker()?.run;
new MutationObserver(() => {
    const isRunning = app.dataset.testScriptState !== "notRunning";
    if (!isConnected()) {
        counts.disconnections += 1;
        isOutOfDate = true;
    } else if (!wasConnected) {
        drawAgain();
    } else if (wasRunning && !isRunning) {
        countRun();
    }
    wasRunning = isRunning;
    wasConnected = isConnected();
}).observe(app, {attributeFilter: ["data-test-script-state", "data-test-connection-state"]});

/** Return what the server said of the last full run: whose it was, its name, and how many clicks it has dropped. */
export function marker() {
    return document.getElementById("gs-kept-text")?.dataset;
}

/** Bring the counts up to date. A slow browser draws a run's start and end at once, so only the marker shows it. */
export function readMarker() {
    const now = marker();
    if (!now) return;
    counts.droppedClicks = Number(now.droppedClicks);
    if (now.run !== lastRun && !wasRunning && isConnected()) countRun();
}

function countRun() {
    counts.runs += 1;
    isOutOfDate = false;
    place = address();
    lastRun = marker()?.run;
}

/** Streamlit reconnects without a run, though a restarted server knows none of the page's dialogs and buttons. */
function drawAgain() {
    if (location.hash) history.replaceState({}, "", location.pathname + location.search);
    dispatchEvent(new PopStateEvent("popstate"));
}

function address() {
    const parameters = new URLSearchParams(location.search);
    parameters.sort();
    return `${location.pathname}?${parameters}`;
}

export function isHome() {
    return location.pathname.endsWith("/");
}

export function isConnected() {
    return app.dataset.testConnectionState === "CONNECTED";
}

/** Return whether the page is whole, and the server has nothing more to say. */
export function isIdle() {
    const isLoading = document.querySelector('[data-testid="stSkeleton"]');
    return !isOutOfDate && app.dataset.testScriptState === "notRunning" && !isLoading;
}

export function showsAnError(within = document) {
    return Boolean(within.querySelector('[data-testid="stAlertContentError"], [data-testid="stException"]'));
}

/** A toast is how a page says that it has done something. */
export function countToasts() {
    for (const toast of document.querySelectorAll('[data-testid="stToast"]')) {
        if (!seenToasts.has(toast)) counts.toasts += 1;
        seenToasts.add(toast);
    }
}

// Makes Back return to the page that was left, with the search and the choices that its address holds.
//
// When a page sends the person on to another, Streamlit first gives the old page the new one's parameters, and then
// changes the page. Each is a step in the browser's history, and the first is an address that was never shown. So the
// second step takes its place.

const push = history.pushState.bind(history);
let hasJustChangedParameters = false;

for (const kind of ["pointerdown", "keydown", "popstate"]) {
    addEventListener(kind, () => { hasJustChangedParameters = false; }, true);
}

history.pushState = (state, title, address) => {
    const next = new URL(address, location.href);
    const isSamePage = next.pathname === location.pathname;
    if (hasJustChangedParameters && !isSamePage && next.search === location.search) {
        history.replaceState(state, title, address);
    } else {
        push(state, title, address);
    }
    hasJustChangedParameters = isSamePage;
};

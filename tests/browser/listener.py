"""A page as someone uses it who cannot see: keys in, and what a screen reader would say out."""

from playwright.sync_api import expect

# A live region speaks when its words change while it is shown. Only an alert speaks by appearing.
EAR = """
window.heard = [];
const LIVE = "[aria-live], [role=status], [role=alert], [role=log]";
const wordsOf = (node) => node.nodeType === Node.TEXT_NODE ? node.data
    : node.matches?.("[aria-hidden], [hidden]") ? "" : [...node.childNodes].map(wordsOf).join(" ");
new MutationObserver((changes) => {
    const regions = changes.map(({ type, target }) => {
        if (type === "attributes") return target.closest("[role=alert]");
        const holder = target instanceof Element ? target : target.parentElement;
        return holder?.closest("[aria-hidden]") ? null : holder?.closest(LIVE);
    });
    for (const region of new Set(regions)) {
        const words = region?.checkVisibility() && wordsOf(region).replace(/\\s+/g, " ").trim();
        if (words && document.readyState !== "loading") heard.push(words);
    }
}).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"],
});
"""
MOST_TABS = 40


def listen(page):
    """For `visit(before=…)`."""
    page.add_init_script(EAR)


def hear(page, words):
    """Wait until these words are spoken, and forget all that was said up to them."""
    index = "heard.findIndex((said) => said.includes(words)) + 1"
    page.wait_for_function(f"(words) => {index}", arg=words)
    page.evaluate(f"(words) => heard.splice(0, {index})", words)


def tab_to(page, selector):
    """Returns how many presses it took."""
    target = page.locator(selector).locator("visible=true").first
    expect(target).to_be_enabled()
    expect(page.locator("#page")).to_be_enabled()
    for presses in range(MOST_TABS):
        if target.evaluate("element => element.contains(document.activeElement)"):
            return presses
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def key_in(page, move):
    """With the focus on a board that has the first player at the bottom."""
    for square in (move[:2], move[2:4]):
        here = page.evaluate("document.activeElement.dataset.square")
        for axis, (less, more) in enumerate([("Left", "Right"), ("Down", "Up")]):
            distance = ord(square[axis]) - ord(here[axis])
            for _ in range(abs(distance)):
                page.keyboard.press(f"Arrow{more if distance > 0 else less}")
        page.keyboard.press("Enter")

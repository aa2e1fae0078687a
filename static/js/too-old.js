// Shows base.html's notice in a browser that cannot run the other scripts. It must run anywhere.
// These two came with Chrome 88 and 89, and with iOS 15, as did the syntax that we use.
if (
  !(window.CSS && CSS.supports("aspect-ratio", "1")) ||
  !CSS.supports("list-style-type", "disclosure-open")
) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}

// A device that passes from hand to hand.

/** Drafts, choices and all else that pages have stored. The language is in a cookie, and stays. */
export function forgetLastPerson() {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage is turned off, so it holds nothing.
  }
}

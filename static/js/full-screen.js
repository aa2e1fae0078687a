import { byId } from "./dom.js";

/** @param {HTMLElement} shown what a projector shows */
export function setUpFullScreen(shown = document.documentElement) {
  const button = byId("full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else shown.requestFullscreen();
  };
}

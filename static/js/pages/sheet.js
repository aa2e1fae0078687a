import { byId, enablePage } from "../dom.js";

byId("print").addEventListener("click", () => print());

enablePage();

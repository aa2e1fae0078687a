// For a page that needs only its small boards drawn.
import { drawDiagrams } from "../board/diagrams.js";
import { enablePage } from "../dom.js";

drawDiagrams();
enablePage();

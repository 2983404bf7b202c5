// The browser's own Print sees only as much of a frame as is on the screen. So for as long as it prints, the result
// stands in the page itself.
import { byId } from "./dom.js";

export function startPrinting() {
  const own = document.querySelector("style");
  let copies = [];
  addEventListener("beforeprint", () => {
    const shown = !byId("result").hidden && byId("result").contentDocument;
    if (!shown || copies.length) return;
    copies = [...shown.querySelectorAll("head style, body > :not(script)")].map((part) =>
      document.importNode(part, true),
    );
    document.body.append(...copies);
    document.body.className = shown.body.className;
    own.media = "screen";
    byId("app").style.display = "none";
  });
  addEventListener("afterprint", () => {
    for (const copy of copies.splice(0)) copy.remove();
    document.body.className = own.media = byId("app").style.display = "";
  });
}

// Notices and faults. The controls and the cell that one names are buttons that lead there, and a doubt offers its readings.
import { byId, element } from "./dom.js";
import { state } from "./state.js";
import { t } from "./words.js";

function lead(text, detail) {
  const onclick = () => dispatchEvent(new CustomEvent("point", { detail }));
  return element("button", { type: "button", onclick }, text);
}

function offer(detail) {
  const onclick = () => dispatchEvent(new CustomEvent("choose", { detail }));
  return element("button", { type: "button", onclick }, detail.text);
}

function item({ parts, line, column, readings }, className = "") {
  const contents = parts.flatMap((part, index) => {
    if (index % 3 === 0) return part;
    const [control, choice] = part.split("=");
    return index % 3 === 1 ? lead(parts[index + 1], { control, choice, column }) : [];
  });
  const place = line && !state.options.transpose ? [" ", lead(t("show_line", { line }), { line, column })] : [];
  const offered = readings ? [element("div", { className: "row readings" }, ...readings.map(offer))] : [];
  return element("li", { className }, ...contents, ...place, ...offered);
}

export const plain = (text) => ({ parts: [text] });

export function showMessages(id, { fault, notices = [] }) {
  byId(id).replaceChildren(...(fault ? [item(fault, "fault")] : []), ...notices.map((notice) => item(notice)));
}

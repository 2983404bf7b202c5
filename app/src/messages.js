// Notices and faults. The controls and the cell that one names are buttons that lead there, and a doubt offers its readings.
import { announce, button, byId, element } from "./dom.js";
import { state } from "./state.js";
import { t } from "./words.js";

const lead = (text, detail) => button(text, () => announce("point", detail));
const offer = (reading) => button(reading.text, () => announce("choose", reading));

function reveal(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  (field.matches("fieldset") ? field.querySelector("select, input") : field).focus();
}

// A paper's and a marking's controls are not those of the Table tab, so there a control is only named.
function item({ parts, box, line, column, readings, field, key }, className = "") {
  const isNamed = key || document.querySelector("main").matches(".mark, .exam");
  const contents = parts.flatMap((part, index) => {
    if (index % 3 !== 1) return index % 3 ? [] : part;
    const [control, choice] = part.split("=");
    return isNamed ? t("named", { name: parts[index + 1] }) : lead(parts[index + 1], { control, choice, column });
  });
  if (line && !state.options.transpose) contents.push(" ", lead(t("show_line", { line }), { box, line }));
  if (field)
    contents.push(
      " ",
      button(t("show_field"), () => reveal(field)),
    );
  if (readings && !isNamed) contents.push(element("div", { className: "row readings" }, ...readings.map(offer)));
  return element("li", { className }, ...contents);
}

export const plain = (text) => ({ parts: [text] });

export function showMessages(id, { fault, notices = [] }) {
  byId(id)?.replaceChildren(...(fault ? [item(fault, "fault")] : []), ...notices.map((notice) => item(notice)));
}

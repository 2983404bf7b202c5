// The table as it was read, with a menu over each column for its role.
import { all, byId, data, element } from "./dom.js";
import { t } from "./words.js";

function menu({ name, role }, choose) {
  const roles = Object.keys(data.roles).map((value) => new Option(t(`control.${value}`), value));
  const select = element("select", { ariaLabel: t("role_of", { column: name }) }, ...roles);
  if (!role) select.prepend(new Option("…", ""));
  select.value = role;
  select.dataset.column = name;
  select.onchange = () => choose(name, select.value, role);
  return select;
}

export function showGrid(grid, choose) {
  const box = byId("grid");
  box.hidden = !grid;
  if (!grid) return;
  const focused = document.activeElement.dataset.column;
  const heads = grid.columns.map((column) =>
    element("th", { className: column.role }, column.name, menu(column, choose)),
  );
  const rows = grid.rows.map(([line, texts]) => {
    const cells = texts.map((text, index) => {
      const { name, role } = grid.columns[index];
      const faulty = grid.faulty.some((cell) => cell[0] === line && cell[1] === name);
      return element("td", { className: faulty ? "faulty" : role }, text);
    });
    return element("tr", {}, element("th", { scope: "row" }, String(line)), ...cells);
  });
  const caption = grid.more ? element("caption", {}, t("more_rows", { n: grid.more })) : "";
  const head = element("thead", {}, element("tr", {}, element("th", { className: "line" }, t("line")), ...heads));
  box.replaceChildren(element("table", {}, caption, head, element("tbody", {}, ...rows)));

  menuOf(focused)?.focus();
  const faulty = box.querySelector(".faulty");
  if (faulty) box.scrollTo(faulty.offsetLeft - box.clientWidth / 3, faulty.offsetTop - box.clientHeight / 2);
}

export const menuOf = (column) => all("#grid select").find((select) => select.dataset.column === column);

const { element, button, selection } = Lockstep;
const byText = new Intl.Collator("en", { numeric: true }).compare;

/** In a column of numbers, cells without one come last in both directions. */
function sorted(rows, column, direction) {
  const numeric = rows.some((row) => row.cells[column].dataset.v !== undefined);
  const keyed = rows.map((row) => ({
    row,
    key: numeric ? Number(row.cells[column].dataset.v) : row.cells[column].textContent,
  }));
  const byNumber = (a, b) => Number.isNaN(a) - Number.isNaN(b) || direction * (a - b) || 0;
  keyed.sort((a, b) => (numeric ? byNumber(a.key, b.key) : direction * byText(a.key, b.key)));
  return keyed.map(({ row }) => row);
}

function tick(row) {
  const { key } = row.dataset;
  if (key === undefined) return;
  if (!row.querySelector("input")) {
    const onchange = ({ target }) => {
      const others = [...selection.get()].filter((each) => each !== key);
      selection.set(target.checked ? [...others, key] : others);
    };
    row.cells[0].prepend(
      element("input", { type: "checkbox", ariaLabel: `Select ${row.cells[0].textContent}`, onchange }),
    );
  }
  row.querySelector("input").checked = selection.get().has(key);
}

Lockstep.widget("table", (card) => {
  const table = card.querySelector("table");
  const search = card.querySelector("input[type=search]");
  let rows = [...table.tBodies[0].rows];
  let matching = rows;
  let limit = Number(card.dataset.page);
  let order = null;
  const headings = () => [...table.tHead.rows[0].cells];
  const rest = button("", () => {
    limit *= 10;
    show();
  });

  function show() {
    const words = (search?.value ?? "").toLowerCase().split(/\s+/).filter(Boolean);
    const textOf = (row) => [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
    matching = rows.filter((row) => words.every((word) => textOf(row).includes(word)));
    const column = headings().findIndex((heading) => heading.textContent === order?.heading);
    if (column >= 0) matching = sorted(matching, column, order.direction);
    for (const [i, heading] of headings().entries()) {
      heading.ariaSort = i !== column ? null : order.direction > 0 ? "ascending" : "descending";
    }
    const shown = matching.slice(0, limit);
    for (const row of shown) {
      row.classList.remove("more");
      tick(row);
    }
    table.tBodies[0].replaceChildren(...shown);
    rest.hidden = shown.length === matching.length;
    rest.textContent = `Show more (${shown.length} of ${matching.length.toLocaleString("en")} shown)`;
  }

  function makeSortable() {
    for (const cell of headings()) {
      const heading = cell.textContent;
      const sort = () => {
        order = { heading, direction: order?.heading === heading ? -order.direction : 1 };
        show();
      };
      if (heading) cell.replaceChildren(button(heading, sort));
    }
  }

  const save = () => {
    // The Java class Csv wrote the records. The byte order mark tells a spreadsheet that they are in UTF-8.
    const records = [table, ...matching].map((source) => `${source.dataset.csv}\r\n`);
    const file = new Blob(["\ufeff", ...records], { type: "text/csv" });
    Lockstep.download(`${card.id}.csv`, URL.createObjectURL(file));
  };
  card.querySelector(".tools").append(button("CSV", save));
  rest.className = "rest";
  table.parentElement.after(rest);
  search?.addEventListener("input", show);
  selection.onChange(() => [...table.tBodies[0].rows].forEach(tick));
  makeSortable();
  show();

  return {
    update(_, fresh) {
      const source = fresh.querySelector("table");
      table.dataset.csv = source.dataset.csv;
      const names = (head) => [...head.rows[0].cells].map((cell) => cell.textContent).join("\n");
      if (names(source.tHead) !== names(table.tHead)) {
        table.tHead.replaceWith(source.tHead);
        makeSortable();
      }
      const focused = table.contains(document.activeElement) && document.activeElement.closest("tr")?.dataset.key;
      rows = [...source.tBodies[0].rows];
      show();
      if (focused)
        rows
          .find((row) => row.dataset.key === focused)
          ?.querySelector("input")
          ?.focus({ preventScroll: true });
    },
  };
});

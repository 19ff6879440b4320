// Not a module, and in plain old syntax, so that it runs in the browsers that it has to turn away.

{
  const needs = [
    self.HTMLDialogElement,
    self.structuredClone,
    Object.hasOwn,
    [].at,
    [].findLast,
    typeof CSS === "object" && CSS.supports("selector(:has(a))"),
  ];
  const notice = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  if (!needs.every(Boolean)) Object.assign(notice, { hidden: false, textContent: notice.dataset.says });
}

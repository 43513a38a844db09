// Steps through the plan. Step 0 is the initial state; the last is the goal, or the step that fails.
// Names reach the page only as text nodes.
"use strict";
const MOST_SHOWN = 300;
const byId = (id) => document.getElementById(id);
const walk = JSON.parse(byId("walk").textContent);
const last = walk.changes.length + 1;
const lists = () => Array.from({ length: last + 1 }, () => []);
const [needs, gives, after, before] = [lists(), lists(), lists(), lists()];
for (const [producer, condition, consumer] of walk.links) {
  needs[consumer].push([condition, producer]);
  gives[producer].push([condition, consumer]);
}
for (const [first, second] of walk.order) {
  before[first].push(second);
  after[second].push(first);
}
const tables = [...document.querySelectorAll(".triangle")];
let chosen = 0;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function link(step) {
  const text = step === 0 ? "start" : step === last ? "goal" : String(step);
  return Object.assign(element("a", "", text), { href: `#step-${step}` });
}

function chip(condition, kind = "", ...more) {
  return element("code", kind, walk.names[condition], ...more);
}

function capped(items, make) {
  const more = items.length - MOST_SHOWN;
  return [...items.slice(0, MOST_SHOWN).map(make), ...(more > 0 ? [element("span", "hint", `and ${more} more`)] : [])];
}

function showDetails() {
  const [added, deleted] = walk.changes[chosen - 1] ?? [[], []];
  const unmet = (chosen === last && walk.unmet) || [];
  const rows = [
    ["Unmet", unmet, ([atom, step]) => chip(atom, "deleted", ...(step ? [" destroyed by ", link(step)] : []))],
    ["Needs", needs[chosen], ([atom, step]) => chip(atom, "", " from ", link(step))],
    ["Adds", added, (atom) => chip(atom, "added")],
    ["Deletes", deleted, (atom) => chip(atom, "deleted")],
    ["Supplies", chosen ? gives[chosen] : [], ([atom, step]) => chip(atom, "", " to ", link(step))],
    ["After", after[chosen], link],
    ["Before", before[chosen], link],
  ].filter(([, items]) => items.length);
  const cells = rows.flatMap(([title, items, make]) => [
    element("dt", "", title),
    element("dd", "chips", ...capped(items, make)),
  ]);
  const title = chosen === 0 ? "Initial state" : (walk.steps[chosen - 1] ?? "Goal");
  const note = walk.redundant.includes(chosen) ? [element("p", "conflict", "One of the redundant steps.")] : [];
  const [start, end, slack] = walk.times[chosen - 1] ?? [];
  if (start) note.push(element("p", "hint", `From ${start} to ${end}, with slack ${slack}.`));
  byId("details").replaceChildren(element("h4", "", title), ...note, element("dl", "", ...cells));
}

function showState() {
  const state = new Set(walk.initial);
  for (const [added, deleted] of walk.changes.slice(0, chosen)) {
    deleted.forEach((atom) => state.delete(atom));
    added.forEach((atom) => state.add(atom));
  }
  const fresh = new Set(walk.changes[chosen - 1]?.[0]);
  const wanted = byId("filter").value.toLowerCase();
  const atoms = [...state].filter((atom) => walk.names[atom].toLowerCase().includes(wanted));
  atoms.sort((a, b) => fresh.has(b) - fresh.has(a) || (walk.names[a] < walk.names[b] ? -1 : 1));
  byId("state-title").textContent = `Non-static facts${chosen > 0 && chosen < last ? " afterwards" : ""}`;
  byId("state").replaceChildren(...capped(atoms, (atom) => chip(atom, fresh.has(atom) ? "added" : "")));
}

function showKernel() {
  const current = tables.find((table) => table.dataset.last >= chosen) ?? tables.at(-1);
  tables.forEach((table) => (table.hidden = table !== current));
  for (const entry of current?.querySelectorAll("code") ?? []) {
    entry.classList.toggle("kernel", entry.dataset.column < chosen && entry.closest("tr").dataset.row >= chosen);
  }
}

function mark(className, selector) {
  document.querySelectorAll(`.${className}`).forEach((each) => each.classList.remove(className));
  document.querySelectorAll(selector).forEach((each) => each.classList.add(className));
}

function reveal(node) {
  const canvas = byId("order");
  const [box, view] = [node.getBoundingClientRect(), canvas.getBoundingClientRect()];
  if (box.top < view.top || box.bottom > view.bottom) canvas.scrollTop += box.top - view.top - view.height / 3;
  if (box.left < view.left || box.right > view.right) canvas.scrollLeft += box.left - view.left - view.width / 3;
}

function choose(step) {
  chosen = Math.max(0, Math.min(last, Math.trunc(step) || 0));
  byId("slider").value = byId("number").value = chosen;
  showDetails();
  showState();
  showKernel();
  mark("chosen", `[data-step="${chosen}"]`);
  mark("near", `[data-ends~="${chosen}"]`);
  document.querySelectorAll("#order .chosen").forEach(reveal);
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-step], a");
  if (target) choose(target.dataset.step ?? target.hash.slice("#step-".length));
});
document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && !event.altKey && !event.metaKey && !event.target.matches("input")) choose(chosen + move);
});
const followAddress = () => choose(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? (walk.unmet ? last : 1));
addEventListener("hashchange", followAddress);
byId("previous").onclick = () => choose(chosen - 1);
byId("next").onclick = () => choose(chosen + 1);
byId("slider").oninput = byId("number").onchange = (event) => choose(event.target.value);
byId("filter").oninput = showState;
byId("slider").max = byId("number").max = last;
byId("panel").hidden = false;
followAddress();

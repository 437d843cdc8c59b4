// What is wrong: the files' problems, the move at which the game stops, and failed scenarios.

import { h } from "/static/dom.js";
import { drawNotes, drawPlace, fileName } from "./notes.js";

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function scenarioVerdict({ count, failed, problems }) {
  if (failed)
    return `${failed} of ${counted(count, "scenario")} ${failed === 1 ? "fails" : "fail"}`;
  if (problems.length) return "The scenarios cannot be read";
  return count ? `${counted(count, "scenario")} ${count === 1 ? "passes" : "pass"}` : "";
}

export function drawFileStatus({ file, problems, loads, scenarios }) {
  const text = problems.length ? counted(problems.length, "problem") : `version ${loads}`;
  const isSound = !problems.length && !scenarios.problems.length;
  const attributes = { role: "status", title: `Watching ${file}`, "data-sound": isSound };
  const parts = [fileName(file), text, scenarioVerdict(scenarios)];
  return h("span", attributes, parts.filter(Boolean).join(" · "));
}

export function drawAlerts(session, showSource) {
  const { problems, failed_set_up, game, scenarios } = session.state;
  const heading = game
    ? "The files cannot be played as they are. The last good game stays up."
    : "There is no game yet. Mend these and save, and it will begin.";
  return [
    problems.length > 0 &&
      alert("problem", heading, problems.map(drawProblem), traceOf(failed_set_up, showSource)),
    game?.failures &&
      alert("problem", "A rule fails while the table is drawn.", game.failures.map(drawProblem)),
    game?.stop && drawStop(session, showSource),
    scenarios.problems.length > 0 &&
      alert("problem", `${scenarioVerdict(scenarios)}.`, scenarios.problems.map(drawProblem)),
    game && !problems.length && drawWishes(session.box.sentences_wanted),
  ].filter(Boolean);
}

const alert = (kind, heading, ...content) =>
  h(`section.alert.${kind}`, { role: "alert" }, h("h2", {}, heading), content);

// They fail nothing, so they stay folded, and are drawn once so that a move does not fold them again.
const wishes = new WeakMap();
function drawWishes(wanted) {
  if (!wanted.length) return null;
  const summary = h(
    "summary",
    {},
    `The rulebook asks you for ${counted(wanted.length, "sentence")}.`,
  );
  if (!wishes.has(wanted))
    wishes.set(wanted, h("details.alert", {}, summary, wanted.map(drawProblem)));
  return wishes.get(wanted);
}

const traceOf = (notes, showSource) => notes.length > 0 && drawNotes(notes, showSource);

function drawProblem({ place, message, source, start }) {
  const where = place.line ? `${place.file}:${place.line}:${place.column}` : place.file;
  const letters = [...source];
  const length = Math.max(
    letters
      .slice(start)
      .join("")
      .search(/[\s,:\]}]|$/),
    1,
  );
  const [before, spot, after] = [[0, start], [start, start + length], [start + length]].map(
    (range) => letters.slice(...range).join(""),
  );
  return h(
    "div.finding",
    {},
    h("p", {}, h("code", {}, `${where}:`), ` ${message}`),
    source.trim() && h("pre", {}, h("i", {}, place.line), before, h("mark", {}, spot), after),
  );
}

function drawStop(session, showSource) {
  const { stop, moves, reached, position } = session.state.game;
  const [which, later] = [
    `Move ${reached + 1}, “${moves[reached].text}”,`,
    moves.length - reached - 1,
  ];
  const kept = later ? `It and ${counted(later, "later move")} are kept` : "It is kept";
  const go = () => session.act({ do: "go", position: reached });
  return alert(
    stop.trace.length ? "problem" : "stop",
    stop.trace.length ? `${which} runs into an error.` : `${which} no longer goes.`,
    h("p", {}, stop.message, " ", stop.place && drawPlace(stop.place, showSource)),
    h(
      "p.aside",
      {},
      `${kept} for the next save, unless you make another move. `,
      position < reached && h("button.place", { onclick: go }, "Go there"),
    ),
  );
}

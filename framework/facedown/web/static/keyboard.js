// Moves the focus by arrow keys.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function followArrow(event) {
  if (!ARROWS[event.key] || event.target.closest("dialog, select")) return;
  event.preventDefault();
  const choices = [...document.querySelectorAll("[data-move]")];
  if (!choices.includes(document.activeElement)) return choices[0]?.focus();
  const [right, down] = ARROWS[event.key];
  const from = document.activeElement.getBoundingClientRect();
  const distance = (choice) => {
    const { x, y } = choice.getBoundingClientRect();
    const ahead = (x - from.x) * right + (y - from.y) * down;
    return ahead > 4 ? ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * right) : Infinity;
  };
  choices
    .filter((choice) => distance(choice) < Infinity)
    .sort((a, b) => distance(a) - distance(b))[0]
    ?.focus();
}

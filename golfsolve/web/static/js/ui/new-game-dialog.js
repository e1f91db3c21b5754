// The choice of shuffle style, and the games that have been set aside.

import { aboutDeals, hasLevels, styleLabel } from "../deals/styles.js";
import { counted } from "../errors.js";
import { Position } from "../game/position.js";
import { openDialog } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { dealTitle } from "./words.js";

/** `onDeal` is given the chosen `{style, level}`. The level is 0 unless the player has named one. */
export function bindNewGameDialog(onDeal) {
  const form = byId("new-game-form");
  form.addEventListener("change", ({ target }) => target.type === "radio" && offerLevels(target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    onDeal({ style: fields.get("shuffle"), level: Number(fields.get("level")) });
  });
}

/** `underWay` and `isDaily` describe the game in play. `onGoBack` is given one of the games in `setAside`. */
export function openNewGameDialog({ site, style, underWay, isDaily, setAside, onGoBack }) {
  showSetAside(setAside, onGoBack);
  byId("style-choices").replaceChildren(...site.styles.map((one, place) => styleChoice(one, site.bankOf(one), place)));
  const choice = byId("style-choices").querySelectorAll("input")[site.styles.indexOf(style)];
  choice.checked = true;
  offerLevels(choice);
  byId("give-up-note").hidden = !underWay;
  byId("give-up-note").textContent = isDaily
    ? "Deal counts today’s game as lost, until you come back to it."
    : "Deal counts the game in progress as lost. Daily deal saves it.";
  openDialog("new-game-dialog");
  choice.focus();
}

export function showSetAside(games, onGoBack) {
  byId("set-aside").replaceChildren(...games.map((game) => gameItem(game, onGoBack)));
}

function offerLevels({ dataset: { levels } }) {
  byId("level-choice").hidden = !levels;
  Object.assign(byId("level"), { value: "", max: levels, disabled: !levels });
}

function styleChoice(style, bank, place) {
  const [labelId, aboutId] = [`style-${place}-label`, `style-${place}-about`];
  const names = { "aria-labelledby": labelId, "aria-describedby": aboutId };
  const levels = hasLevels(bank) ? bank.size : "";
  return element(
    "label",
    { class: "row choice" },
    element("input", { type: "radio", name: "shuffle", value: style, "data-levels": levels, ...names }),
    element("strong", { id: labelId }, styleLabel(style)),
    element("span", { id: aboutId }, aboutDeals(bank)),
  );
}

function gameItem(game, onGoBack) {
  const { cardsLeft, stock, variant } = Position.of(game);
  const inStock = variant.stockSize > 0 ? `, and ${stock.length} in the stock` : "";
  const button = element(
    "button",
    { type: "button", class: "row" },
    element("strong", {}, `Go back to ${dealTitle(game)}`),
    element("span", {}, `${counted(cardsLeft, "card")} left${inStock}.`),
  );
  button.addEventListener("click", () => onGoBack(game));
  return element("li", {}, button);
}

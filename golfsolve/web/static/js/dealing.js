// Putting a game on the table: at start-up, from a link, and when the player asks for a new one.

import { readLink, withoutLink } from "./deals/links.js";
import { DealSource, today } from "./deals/source.js";
import { STYLES } from "./deals/styles.js";
import { InputError } from "./errors.js";
import { notify, say, withdrawNotice } from "./ui/messages.js";

export class Dealing {
  #controller;
  #store;
  #siteRules;
  #source;
  #requests = 0;

  constructor(controller, store, siteRules) {
    this.#controller = controller;
    this.#store = store;
    this.#siteRules = siteRules;
    this.#source = new DealSource(store, siteRules, (style) =>
      notify(`You have been dealt every ${STYLES[style].label} deal, so they now start over.`, "bank"),
    );
  }

  /** Deals what the address asks for; failing that resumes the saved game; failing that deals afresh. */
  async start() {
    const saved = this.#store.read("game");
    if (saved) this.#controller.resume(saved);

    const linked = this.#takeLink();
    if (linked === "daily") await this.deal("daily");
    else if (linked && !this.#isPlaying(linked)) this.#controller.begin(linked);
    else if (!saved) await this.deal(this.#store.read("style"));
  }

  /** Starts a game of a shuffle style, or the daily deal. If its bank fails, the game in play stays. */
  async deal(style) {
    const request = ++this.#requests;
    withdrawNotice("bank");
    say("Dealing…");
    try {
      const deal = await this.#source.next(style);
      if (request !== this.#requests) return; // A later request has overtaken this one.
      if (style === "daily" && this.#isPlaying(deal) && this.#isDaily()) say("You are playing today’s deal.");
      else this.#controller.begin(deal);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (request === this.#requests) this.#carryOnWithoutBank(error.message);
    }
  }

  #carryOnWithoutBank(fault) {
    if (this.#controller.game) {
      say("");
      notify(`${fault} Try again, or choose another style under New game.`, "bank");
    } else {
      this.#controller.begin(this.#source.randomDeal());
      notify(`${fault} This is a Random deal instead, and it may not be winnable.`, "bank");
    }
  }

  #takeLink() {
    const address = location.href;
    history.replaceState(null, "", withoutLink(address));
    try {
      return readLink(address, this.#siteRules);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notify(`That link is broken: ${error.message}. The game below is not the one it meant.`);
      return null;
    }
  }

  #isPlaying({ cards, rules }) {
    const { game, position } = this.#controller;
    if (game?.cards !== cards || position.over) return false;
    return game.rules.ranks === rules.ranks && game.rules.draw === rules.draw;
  }

  #isDaily() {
    const { style, date } = this.#controller.game;
    return style === "daily" && date === today();
  }
}

// Putting a game on the table: at start-up, from a link, and when the player asks for another.

import { hasLink, readLink, withoutLink } from "./deals/links.js";
import { DealSource } from "./deals/source.js";
import { styleLabel } from "./deals/styles.js";
import { InputError } from "./errors.js";
import { newGame } from "./storage/games.js";
import { closeDialogs } from "./ui/dialogs.js";
import { notify, say, withdrawNotice } from "./ui/messages.js";

const SLOW_MS = 1500; // After this, the player is offered a way out of the wait.

const offerReload = () =>
  notify("This address now has another game.", "bank", { label: "Play it", action: () => location.reload() });

export class Dealing {
  #controller;
  #games;
  #store;
  #site;
  #source;
  #request = null; // The one deal that is on its way.
  #offered = null; // The game that a notice offers to go back to.

  constructor({ controller, games, store, site }) {
    this.#controller = controller;
    this.#games = games;
    this.#store = store;
    this.#site = site;
    this.#source = new DealSource(store, site, (style) =>
      notify(`You have been dealt every ${styleLabel(style)} deal, so they now start over.`, "bank"),
    );
  }

  /** The style that the next deal will have. */
  get style() {
    return this.#site.offered(this.#store.read("style"));
  }

  /** Shows the saved game at once. Then follows the address's link, or deals if there is nothing to play. */
  start() {
    const address = location.href;
    history.replaceState(history.state, "", withoutLink(address));
    this.#controller.resume();
    if (hasLink(address)) this.#whileWaiting((isWanted) => this.#follow(address, isWanted));
    else if (this.#controller.game) this.#site.refresh().then(() => this.#site.isReplaced && offerReload());
    else this.deal();
  }

  /** Gives up the game in play for a new one, of `style` from now on if that is given. */
  deal({ style, level } = {}) {
    if (style) this.#store.write("style", style);
    this.#whileWaiting((isWanted) => this.#dealNext({ level, isWanted }));
  }

  /** What follows the end screen: among levels, the next after a win, and otherwise the same again. */
  dealOn() {
    const { game } = this.#controller;
    const isLevel = game.style === this.style && game.level !== null;
    this.deal(isLevel ? { level: game.level + (this.#games.resultOf(game)?.won ? 1 : 0) } : {});
  }

  daily() {
    const begun = this.#games.daily();
    if (!begun) return this.#whileWaiting((isWanted) => this.#dealDaily(isWanted));
    this.#stopWaiting();
    this.#turnTo(begun);
  }

  /** Takes up a game that was set aside, as it now stands. */
  goBackTo(game) {
    const stored = this.#setAside(game);
    if (stored) {
      this.#stopWaiting();
      return this.#turnTo(stored);
    }
    closeDialogs();
    this.catchUp();
    say("That game has ended in another tab.");
  }

  /** Withdraws the offer of a game that another tab has ended. */
  catchUp() {
    if (this.#offered && !this.#setAside(this.#offered)) withdrawNotice("saved");
  }

  #setAside(game) {
    return this.#games.setAside(this.#controller.game).find(({ id }) => id === game?.id);
  }

  async #dealNext(options) {
    const deal = await this.#source.next(this.style, options);
    if (!deal) return;
    this.#controller.catchUp();
    if (this.#controller.game) this.#games.giveUp(this.#controller.game);
    this.#controller.switchTo(newGame(deal));
  }

  async #dealDaily(isWanted) {
    const dealt = () => this.#games.daily(this.#site.rules);
    const deal = dealt() ? null : await this.#source.next("daily", { isWanted });
    if (isWanted()) this.#turnTo(dealt() ?? newGame(deal));
  }

  async #follow(address, isWanted) {
    let linked;
    try {
      linked = readLink(address, this.#site.rules);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.warn(`The link is broken: ${error.message}`);
      if (this.#controller.game) this.#controller.resume();
      else await this.#dealNext({ isWanted });
      return notify("That link is incomplete or mistyped, so this is not the deal that it meant.", "game");
    }
    if (linked === "daily") await this.#dealDaily(isWanted);
    else this.#turnTo(this.#games.ofDeal(linked) ?? newGame(linked));
  }

  /** Changes games without giving one up, and offers the way back. */
  #turnTo(game) {
    const left = this.#controller.game;
    this.#controller.switchTo(game);
    if (!this.#setAside(left)) return;
    this.#offered = left;
    const offer = { label: "Go back", action: () => this.goBackTo(left) };
    notify(`Your ${styleLabel(left.style)} game is saved.`, "saved", offer);
  }

  /** Runs `change` with the table paused. It must do nothing once a later request has made `isWanted` false. */
  async #whileWaiting(change) {
    this.#stopWaiting();
    const offerWayOut = () => {
      const label = this.#controller.game ? "Keep this game" : "Play a Random deal";
      say("Dealing…", { label, action: () => this.#carryOn() });
    };
    const request = (this.#request = { timer: setTimeout(offerWayOut, SLOW_MS) });
    const isWanted = () => this.#request === request;
    this.#controller.paused = true;
    closeDialogs();
    withdrawNotice("bank");
    say("Dealing…");
    try {
      await this.#site.refresh();
      if (!isWanted()) return;
      if (!this.#site.isReplaced) return await change(isWanted);
      this.#carryOn();
      offerReload();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const advice = this.#controller.game
        ? "Try again, or choose another style under New game."
        : "This is a Random deal instead, and it may not be winnable.";
      if (!isWanted()) return;
      this.#carryOn();
      notify(`${error.message} ${advice}`, "bank");
    } finally {
      if (isWanted()) this.#stopWaiting();
    }
  }

  #stopWaiting() {
    clearTimeout(this.#request?.timer);
    this.#request = null;
    this.#controller.paused = false;
  }

  /** Does without the deal that was asked for. */
  #carryOn() {
    this.#stopWaiting();
    if (this.#controller.game) say("");
    else this.#controller.switchTo(newGame(this.#source.randomDeal()));
  }
}

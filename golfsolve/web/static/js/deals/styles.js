// Where a deal can come from. The keys are stored in browsers and exported, so they never change.

export const STYLES = {
  random: { label: "Random", about: "A fresh, unsorted shuffle. It may have no solution at all." },
  winnable: { label: "Winnable", about: "Sure to have a solution, from gentle to fiendish." },
  easy: { label: "Easy", about: "Winnable, and a simulated player who plans ahead usually wins." },
  medium: { label: "Medium", about: "Winnable, and that simulated player wins about half the time." },
  hard: { label: "Hard", about: "Winnable, but that simulated player rarely finds the way." },
  daily: { label: "Daily" },
  link: { label: "Shared" },
};

/** The styles that New game offers. Each but `random` is the name of a bank. */
export const SHUFFLE_STYLES = ["random", "winnable", "easy", "medium", "hard"];
export const DEFAULT_STYLE = "easy";

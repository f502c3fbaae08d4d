interface Game {
  name: string;
  short: string;
  colors: string;
  pitch: string;
  /** The manual's other pages that this game shows, besides its own, with their titles. */
  books: [page: string, title: string][];
}

export const GAMES: Record<string, Game> = {
  nor: {
    name: "[NoR]RPG",
    short: "NoR",
    colors: "U",
    pitch: "Your deck is your character. Fights are played on a map, with a d20.",
    books: [["maps", "Maps"]],
  },
  sparks: {
    name: "SPARKS",
    short: "SPARKS",
    colors: "G",
    pitch: "One creature card and six support cards make a hero. Light on rules.",
    books: [],
  },
};

export function gameOf(game: string): Game {
  return GAMES[game] ?? { name: game, short: game, colors: "", pitch: "", books: [] };
}

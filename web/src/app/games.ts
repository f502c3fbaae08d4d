export const GAMES = {
  nor: {
    name: "[NoR]RPG",
    short: "NoR",
    colors: "U",
    pitch: "Your deck is your character. Fights are played on a map, with a d20.",
  },
  sparks: {
    name: "SPARKS",
    short: "SPARKS",
    colors: "G",
    pitch: "One creature card and six support cards make a hero. Light on rules.",
  },
};

export function gameOf(game: string) {
  return GAMES[game as keyof typeof GAMES] ?? { name: game, short: game, colors: "", pitch: "" };
}

export { EncounterOdds, RosterOdds, TableOdds } from "./FightOdds";

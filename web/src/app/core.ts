/** The pages and menus that every build has. */
import { Home } from "../home/Home";
import { Join } from "../home/Join";
import { openCard } from "../table/manual/CardDialog";
import { openTableVerbs } from "../table/manual/TableVerbs";
import { TablePage } from "../table/TablePage";
import { byHandMenus, pages } from "./registry";

Object.assign(pages, { "": Home, join: Join, table: TablePage });
Object.assign(byHandMenus, { card: openCard, player: openTableVerbs });

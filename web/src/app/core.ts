/** The pages that every build has. */
import { Home } from "../home/Home";
import { Join } from "../home/Join";
import { TablePage } from "../table/TablePage";
import { pages } from "./registry";

Object.assign(pages, { "": Home, join: Join, table: TablePage });

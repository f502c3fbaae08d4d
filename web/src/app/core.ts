/** The pages that every build has. */
import { Home } from "../home/Home";
import { pages } from "./registry";

pages[""] = Home;

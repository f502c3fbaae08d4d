/** The server's types, under the names they have within the map. */
export type {
  Grid,
  NorBoardView as BoardView,
  NorEditFeature as EditFeature,
  NorEditMap as EditMap,
  NorFeatureView as FeatureView,
  NorFigureView as FigureView,
  NorMapChoice as MapChoice,
  NorSetOutView as SetOutView,
  PlanPiece,
} from "../generated/types";

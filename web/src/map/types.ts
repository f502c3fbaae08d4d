/** The server's types, under the names they have within the map. */
export type {
  NorBoardView as BoardView,
  NorEditFeature as EditFeature,
  NorEditMap as EditMap,
  NorFeatureView as FeatureView,
  NorFigureView as FigureView,
  NorGrid as Grid,
  NorMapChoice as MapChoice,
  NorPiece as Piece,
  NorSetOutView as SetOutView,
} from "../generated/types";

// Written by scripts/generate_types.py. Change the Python types and run it again.

import type * as T from "./types";

export interface Routes {
  add_seat: { args: T.Newcomer; result: T.SeatLink };
  admit: { args: T.Admission; result: null };
  admit_hero: { args: T.HeroAdmission; result: null };
  advance_quest: { args: T.QuestChange; result: null };
  back_up_shelf: { args: Record<string, never>; result: T.Backup };
  bring_hero_file: { args: T.HeroUpload; result: T.SavedHero };
  cancel_card_job: { args: Record<string, never>; result: null };
  cancel_sim: { args: T.SimId; result: T.SimProgress };
  card_cautions: { args: T.CardsInGame; result: Record<string, T.Caution[]> };
  card_data: { args: Record<string, never>; result: T.CardData };
  card_picture: { args: T.PictureRequest; result: Blob };
  card_portrait: { args: T.CardPortrait; result: Blob };
  card_sets: { args: Record<string, never>; result: T.CardSet[] };
  card_statuses: { args: T.CardsInGame; result: Record<string, "assisted" | "automatic" | "manual"> };
  change_hosting: { args: T.HostingChange; result: T.Hosting };
  change_map_pin: { args: T.PinChange; result: null };
  character_file: { args: T.WhichCharacter; result: Blob };
  choose_icons: { args: T.Subjects; result: string[] };
  complete_card_name: { args: T.NamePrefix; result: string[] };
  copy_deck: { args: T.DeckToCopy; result: string };
  create_campaign: { args: T.NewCampaign; result: T.CampaignSummary };
  deck_figures: { args: T.DeckByKeys; result: T.DeckFigures };
  decline: { args: T.WhichRequest; result: null };
  decline_hero: { args: T.WhichHero; result: null };
  delete_campaign: { args: T.WhichCampaign; result: null };
  deleted_campaigns: { args: Record<string, never>; result: T.DeletedCampaign[] };
  design_from_card: { args: T.WhichCard; result: T.Design };
  doctor: { args: Record<string, never>; result: T.Checkup };
  document_history: { args: T.WhichDocument; result: T.Revision[] };
  door: { args: Record<string, never>; result: T.AccessView };
  draw_loot: { args: T.LootDraw; result: T.Card[] };
  empty_trash: { args: T.InBinder; result: null };
  evening_draft: { args: Record<string, never>; result: T.EveningDraft };
  evening_due: { args: Record<string, never>; result: T.EveningDue };
  export_adventure: { args: Record<string, never>; result: Blob };
  export_campaign: { args: Record<string, never>; result: Blob };
  export_deck: { args: T.DeckToExport; result: string };
  export_pages: { args: Record<string, never>; result: Blob };
  export_whole_campaign: { args: T.WhichCampaign; result: Blob };
  find_icons: { args: T.IconSearch; result: string[] };
  follow_expedition: { args: Record<string, never>; result: T.SeatKey };
  follow_renaming: { args: T.PageRenaming; result: null };
  generate_dungeon: { args: T.DungeonWanted; result: T.DungeonOffered };
  hero_file: { args: T.WhichHero; result: Blob };
  hosting: { args: Record<string, never>; result: T.Hosting };
  import_adventure: { args: Record<string, never>; result: null };
  import_campaign: { args: Record<string, never>; result: T.CampaignSummary };
  import_cards: { args: T.CardFile; result: null };
  import_pages: { args: T.VaultFile; result: T.VaultImport };
  join: { args: T.Newcomer; result: T.Link };
  list_backups: { args: T.WhichCampaign; result: T.Backup[] };
  list_campaigns: { args: Record<string, never>; result: T.CampaignSummary[] };
  list_pages: { args: T.PageListing; result: T.PageEntry[] };
  list_people: { args: Record<string, never>; result: T.ListedPerson[] };
  list_precons: { args: Record<string, never>; result: T.OfferedPrecon[] };
  list_starter_decks: { args: Record<string, never>; result: T.OfferedDeck[] };
  load_starter_adventure: { args: Record<string, never>; result: null };
  make_adventure: { args: T.WantedAdventure; result: null };
  make_backup: { args: T.WhichCampaign; result: T.Backup };
  make_ready_made: { args: T.NewReadyMade; result: T.SavedHero };
  make_stand_ins: { args: T.WantedStandIns; result: T.Card[] };
  map_pins: { args: T.PinnedMap; result: T.PinOnMap[] };
  map_tile: { args: T.MapTile; result: Blob };
  may_make_cards: { args: Record<string, never>; result: boolean };
  move_document: { args: T.DocumentMove; result: null };
  my_link: { args: Record<string, never>; result: T.Link };
  new_invitation: { args: Record<string, never>; result: T.Link };
  nor_prepared_foes: { args: T.PreparedFoes; result: T.FoeFacts[] };
  open_booster: { args: T.Booster; result: T.Card[] };
  open_deck: { args: T.DeckByKeys; result: T.Deck };
  open_precon: { args: T.WantedPrecon; result: T.Deck };
  own_last_time: { args: Record<string, never>; result: Record<string, T.Fact[]> };
  party_page: { args: Record<string, never>; result: T.WhichPage };
  picture_access: { args: Record<string, never>; result: T.PictureAccess };
  pin_line: { args: T.LinePin; result: T.PinnedLine };
  play_solo: { args: T.NewSolo; result: T.SeatKey };
  prepare_simulator: { args: Record<string, never>; result: null };
  prepared_route: { args: Record<string, never>; result: T.PreparedRoute };
  preview_custom_card: { args: T.Design; result: T.CardPreview };
  random_card: { args: T.WantedCard; result: T.Card };
  read_deck_file: { args: Record<string, never>; result: T.Deck };
  read_document: { args: T.WhichDocument; result: T.Document | null };
  read_documents: { args: T.WhichKind; result: T.Document[] };
  read_page: { args: T.PageRequest; result: T.PageReading | null };
  read_revision: { args: T.WhichRevision; result: T.RevisionText };
  read_scene_notes: { args: T.WhichPage; result: T.SceneNotes };
  recap: { args: T.RecapChoice; result: Blob };
  redraw_stop: { args: T.WhichStop; result: null };
  rehearse: { args: Record<string, never>; result: T.SeatKey };
  remove_seat: { args: T.WhichSeat; result: null };
  rename_campaign: { args: T.NewCampaignName; result: null };
  rename_seat: { args: T.NewSeatName; result: null };
  renew_link: { args: T.WhichSeat; result: T.SeatLink };
  restore_backup: { args: T.WhichBackup; result: T.CampaignSummary };
  restore_revision: { args: T.WhichRevision; result: T.Saved };
  restore_shelf: { args: T.WhichShelfBackup; result: null };
  reveal_secret: { args: T.SecretSwitch; result: null };
  revoke_invitation: { args: T.WhichInvitation; result: null };
  save_document: { args: T.DocumentSave; result: T.Saved };
  scene_doubts: { args: Record<string, never>; result: T.SceneDoubts };
  scene_map: { args: T.WhichMap; result: T.NorPackedMap };
  search_binder: { args: T.BinderSearch; result: T.Head[] };
  search_campaign: { args: T.Seeking; result: T.Findings };
  search_cards: { args: T.CardSearch; result: T.CardsFound };
  see_hero: { args: T.HeroToSee; result: T.SeenHero };
  set_out_again: { args: T.NextExpedition; result: T.SeatKey };
  share_document: { args: T.DocumentSharing; result: null };
  share_page: { args: T.PageSharing; result: null };
  shelf_state: { args: Record<string, never>; result: T.ShelfState };
  shelve_character: { args: T.WhichCharacter; result: T.SavedHero };
  shelved_heroes: { args: Record<string, never>; result: T.HeroOnShelf[] };
  show_page: { args: T.WhichPage; result: null };
  show_picture: { args: T.PictureShowing; result: T.WhichPage };
  sim_progress: { args: T.SimId; result: T.SimProgress };
  sparks_appraisal: { args: T.AppraisalRequest; result: T.SparksAppraisal };
  sparks_judgement: { args: T.CardRequest; result: T.CardJudgement };
  sparks_listings: { args: T.ListingsRequest; result: T.SparksCardListing[] };
  sparks_prepared_appraisal: { args: T.PreparedEncounter; result: T.SparksAppraisal };
  sparks_shelf: { args: T.ShelfRequest; result: T.SparksShelf };
  sparks_surprise: { args: T.SurpriseRequest; result: T.SparksBuild };
  sparks_world: { args: Record<string, never>; result: T.WorldInfo };
  start_building: { args: T.FightWanted; result: T.SimProgress };
  start_expedition: { args: T.NewExpedition; result: T.SeatKey };
  start_odds: { args: T.OddsWanted; result: T.SimProgress };
  starter_adventures: { args: Record<string, never>; result: T.StarterAdventure[] };
  step_bots: { args: Record<string, never>; result: null };
  stock_map: { args: T.StockWanted; result: T.SimProgress };
  stop_table: { args: Record<string, never>; result: null };
  suggest_person: { args: Record<string, never>; result: T.MadeUpPerson };
  switch_pictures: { args: T.PictureSwitch; result: null };
  take_home: { args: Record<string, never>; result: Blob };
  tick_task: { args: T.TaskTick; result: null };
  trash_document: { args: T.DocumentTrashing; result: T.Head };
  update_cards: { args: T.CardSource; result: null };
  upload_map: { args: T.MapFile; result: null };
  upload_picture: { args: T.NewPicture; result: T.UploadedPicture };
  upload_sound: { args: Record<string, never>; result: T.UploadedSound };
  uploaded_picture: { args: T.WhichPicture; result: Blob };
  uploaded_sound: { args: T.UploadedSound; result: Blob };
  whoami: { args: Record<string, never>; result: T.Identity };
  withdraw: { args: Record<string, never>; result: null };
}

export const ROUTES = {
  add_seat: { method: "POST", path: "api/door/seats", who: "owner", limit: 262144, upload: false, download: false },
  admit: { method: "POST", path: "api/door/admit", who: "doorkeeper", limit: 262144, upload: false, download: false },
  admit_hero: { method: "POST", path: "api/heroes/admit", who: "gm", limit: 262144, upload: false, download: false },
  advance_quest: { method: "POST", path: "api/journal/quest", who: "seat", limit: 262144, upload: false, download: false },
  back_up_shelf: { method: "POST", path: "api/shelf/backups", who: "host", limit: 262144, upload: false, download: false },
  bring_hero_file: { method: "POST", path: "api/heroes/file", who: "member", limit: 4194304, upload: true, download: false },
  cancel_card_job: { method: "POST", path: "api/cards/cancel", who: "host", limit: 262144, upload: false, download: false },
  cancel_sim: { method: "POST", path: "api/sim/cancel", who: "gm", limit: 262144, upload: false, download: false },
  card_cautions: { method: "POST", path: "api/cards/cautions", who: "member", limit: 262144, upload: false, download: false },
  card_data: { method: "GET", path: "api/cards/data", who: "host", limit: 262144, upload: false, download: false },
  card_picture: { method: "GET", path: "api/pictures/{scryfall_id}", who: "anyone", limit: 262144, upload: false, download: true },
  card_portrait: { method: "GET", path: "api/cards/custom/portraits/{picture}", who: "member", limit: 262144, upload: false, download: true },
  card_sets: { method: "GET", path: "api/cards/sets", who: "member", limit: 262144, upload: false, download: false },
  card_statuses: { method: "POST", path: "api/cards/statuses", who: "member", limit: 262144, upload: false, download: false },
  change_hosting: { method: "POST", path: "api/hosting", who: "host", limit: 262144, upload: false, download: false },
  change_map_pin: { method: "POST", path: "api/journal/map-pins", who: "gm", limit: 262144, upload: false, download: false },
  character_file: { method: "GET", path: "api/heroes/character", who: "seat", limit: 262144, upload: false, download: true },
  choose_icons: { method: "POST", path: "api/icons/choose", who: "member", limit: 262144, upload: false, download: false },
  complete_card_name: { method: "GET", path: "api/cards/names", who: "member", limit: 262144, upload: false, download: false },
  copy_deck: { method: "POST", path: "api/decks/copy", who: "host", limit: 262144, upload: false, download: false },
  create_campaign: { method: "POST", path: "api/campaigns", who: "host", limit: 262144, upload: false, download: false },
  deck_figures: { method: "POST", path: "api/decks/figures", who: "member", limit: 3145728, upload: false, download: false },
  decline: { method: "POST", path: "api/door/decline", who: "doorkeeper", limit: 262144, upload: false, download: false },
  decline_hero: { method: "POST", path: "api/heroes/decline", who: "gm", limit: 262144, upload: false, download: false },
  delete_campaign: { method: "POST", path: "api/campaigns/{campaign}/delete", who: "host", limit: 262144, upload: false, download: false },
  deleted_campaigns: { method: "GET", path: "api/campaigns/deleted", who: "host", limit: 262144, upload: false, download: false },
  design_from_card: { method: "GET", path: "api/cards/custom/copy", who: "member", limit: 262144, upload: false, download: false },
  doctor: { method: "GET", path: "api/doctor", who: "host", limit: 262144, upload: false, download: false },
  document_history: { method: "GET", path: "api/binder/history", who: "member", limit: 262144, upload: false, download: false },
  door: { method: "GET", path: "api/door", who: "owner", limit: 262144, upload: false, download: false },
  draw_loot: { method: "POST", path: "api/loot/draw", who: "gm", limit: 262144, upload: false, download: false },
  empty_trash: { method: "POST", path: "api/binder/trash/empty", who: "member", limit: 262144, upload: false, download: false },
  evening_draft: { method: "GET", path: "api/evening/draft", who: "seat", limit: 262144, upload: false, download: false },
  evening_due: { method: "GET", path: "api/evening/due", who: "seat", limit: 262144, upload: false, download: false },
  export_adventure: { method: "GET", path: "api/adventure", who: "gm", limit: 262144, upload: false, download: true },
  export_campaign: { method: "GET", path: "api/export", who: "seat", limit: 262144, upload: false, download: true },
  export_deck: { method: "POST", path: "api/decks/export", who: "member", limit: 3145728, upload: false, download: false },
  export_pages: { method: "GET", path: "api/journal/export", who: "seat", limit: 262144, upload: false, download: true },
  export_whole_campaign: { method: "GET", path: "api/campaigns/{campaign}/export", who: "host", limit: 262144, upload: false, download: true },
  find_icons: { method: "GET", path: "api/icons", who: "member", limit: 262144, upload: false, download: false },
  follow_expedition: { method: "GET", path: "api/expeditions/next", who: "seat", limit: 262144, upload: false, download: false },
  follow_renaming: { method: "POST", path: "api/journal/renamed", who: "seat", limit: 262144, upload: false, download: false },
  generate_dungeon: { method: "GET", path: "api/dungeon", who: "gm", limit: 262144, upload: false, download: false },
  hero_file: { method: "GET", path: "api/heroes/file", who: "member", limit: 262144, upload: false, download: true },
  hosting: { method: "GET", path: "api/hosting", who: "host", limit: 262144, upload: false, download: false },
  import_adventure: { method: "POST", path: "api/adventure", who: "gm", limit: 209715200, upload: true, download: false },
  import_campaign: { method: "POST", path: "api/import", who: "host", limit: 525336576, upload: true, download: false },
  import_cards: { method: "POST", path: "api/cards/import", who: "host", limit: 5000000000, upload: true, download: false },
  import_pages: { method: "POST", path: "api/journal/import", who: "seat", limit: 524288000, upload: true, download: false },
  join: { method: "POST", path: "api/join", who: "anyone", limit: 262144, upload: false, download: false },
  list_backups: { method: "GET", path: "api/campaigns/{campaign}/backups", who: "host", limit: 262144, upload: false, download: false },
  list_campaigns: { method: "GET", path: "api/campaigns", who: "host", limit: 262144, upload: false, download: false },
  list_pages: { method: "GET", path: "api/journal", who: "seat", limit: 262144, upload: false, download: false },
  list_people: { method: "GET", path: "api/people", who: "gm", limit: 262144, upload: false, download: false },
  list_precons: { method: "GET", path: "api/decks/precons", who: "member", limit: 262144, upload: false, download: false },
  list_starter_decks: { method: "GET", path: "api/decks/starter", who: "member", limit: 262144, upload: false, download: false },
  load_starter_adventure: { method: "POST", path: "api/adventure/starter", who: "gm", limit: 262144, upload: false, download: false },
  make_adventure: { method: "POST", path: "api/adventure/generated", who: "gm", limit: 262144, upload: false, download: false },
  make_backup: { method: "POST", path: "api/campaigns/{campaign}/backups", who: "host", limit: 262144, upload: false, download: false },
  make_ready_made: { method: "POST", path: "api/heroes/ready-made", who: "gm", limit: 262144, upload: false, download: false },
  make_stand_ins: { method: "POST", path: "api/decks/stand-ins", who: "member", limit: 1048576, upload: false, download: false },
  map_pins: { method: "GET", path: "api/journal/map-pins", who: "seat", limit: 262144, upload: false, download: false },
  map_tile: { method: "GET", path: "api/maps/{map}/tile", who: "seat", limit: 262144, upload: false, download: true },
  may_make_cards: { method: "GET", path: "api/cards/custom/allowed", who: "member", limit: 262144, upload: false, download: false },
  move_document: { method: "POST", path: "api/binder/move", who: "member", limit: 262144, upload: false, download: false },
  my_link: { method: "GET", path: "api/link", who: "seat", limit: 262144, upload: false, download: false },
  new_invitation: { method: "POST", path: "api/door/invitations", who: "owner", limit: 262144, upload: false, download: false },
  nor_prepared_foes: { method: "POST", path: "api/nor/prepared-foes", who: "gm", limit: 262144, upload: false, download: false },
  open_booster: { method: "POST", path: "api/loot/booster", who: "gm", limit: 262144, upload: false, download: false },
  open_deck: { method: "POST", path: "api/decks/open", who: "member", limit: 3145728, upload: false, download: false },
  open_precon: { method: "GET", path: "api/decks/precon", who: "member", limit: 262144, upload: false, download: false },
  own_last_time: { method: "GET", path: "api/evening/own", who: "seat", limit: 262144, upload: false, download: false },
  party_page: { method: "POST", path: "api/journal/party", who: "seat", limit: 262144, upload: false, download: false },
  picture_access: { method: "GET", path: "api/pictures", who: "member", limit: 262144, upload: false, download: false },
  pin_line: { method: "POST", path: "api/journal/pin", who: "seat", limit: 262144, upload: false, download: false },
  play_solo: { method: "POST", path: "api/solo", who: "host", limit: 262144, upload: false, download: false },
  prepare_simulator: { method: "POST", path: "api/sim/prepare", who: "gm", limit: 262144, upload: false, download: false },
  prepared_route: { method: "GET", path: "api/adventure/route", who: "gm", limit: 262144, upload: false, download: false },
  preview_custom_card: { method: "POST", path: "api/cards/custom/preview", who: "member", limit: 262144, upload: false, download: false },
  random_card: { method: "GET", path: "api/people/card", who: "gm", limit: 262144, upload: false, download: false },
  read_deck_file: { method: "POST", path: "api/decks/read", who: "member", limit: 2097152, upload: true, download: false },
  read_document: { method: "GET", path: "api/binder/document", who: "member", limit: 262144, upload: false, download: false },
  read_documents: { method: "GET", path: "api/binder/documents", who: "member", limit: 262144, upload: false, download: false },
  read_page: { method: "GET", path: "api/journal/page", who: "seat", limit: 262144, upload: false, download: false },
  read_revision: { method: "GET", path: "api/binder/revision", who: "member", limit: 262144, upload: false, download: false },
  read_scene_notes: { method: "GET", path: "api/journal/scene-notes", who: "gm", limit: 262144, upload: false, download: false },
  recap: { method: "GET", path: "api/recap", who: "seat", limit: 262144, upload: false, download: true },
  redraw_stop: { method: "POST", path: "api/adventure/redraw", who: "gm", limit: 262144, upload: false, download: false },
  rehearse: { method: "POST", path: "api/rehearsal", who: "gm", limit: 262144, upload: false, download: false },
  remove_seat: { method: "POST", path: "api/door/seats/{seat}/remove", who: "owner", limit: 262144, upload: false, download: false },
  rename_campaign: { method: "POST", path: "api/campaigns/{campaign}/name", who: "host", limit: 262144, upload: false, download: false },
  rename_seat: { method: "POST", path: "api/door/seats/{seat}/name", who: "owner", limit: 262144, upload: false, download: false },
  renew_link: { method: "POST", path: "api/door/seats/{seat}/renew", who: "owner", limit: 262144, upload: false, download: false },
  restore_backup: { method: "POST", path: "api/campaigns/{campaign}/restore", who: "host", limit: 262144, upload: false, download: false },
  restore_revision: { method: "POST", path: "api/binder/revision", who: "member", limit: 262144, upload: false, download: false },
  restore_shelf: { method: "POST", path: "api/shelf/restore", who: "host", limit: 262144, upload: false, download: false },
  reveal_secret: { method: "POST", path: "api/journal/secret", who: "seat", limit: 262144, upload: false, download: false },
  revoke_invitation: { method: "POST", path: "api/door/invitations/revoke", who: "owner", limit: 262144, upload: false, download: false },
  save_document: { method: "POST", path: "api/binder/document", who: "member", limit: 4259840, upload: false, download: false },
  scene_doubts: { method: "GET", path: "api/scene-doubts", who: "gm", limit: 262144, upload: false, download: false },
  scene_map: { method: "GET", path: "api/scene-maps/{map}", who: "gm", limit: 262144, upload: false, download: false },
  search_binder: { method: "GET", path: "api/binder", who: "member", limit: 262144, upload: false, download: false },
  search_campaign: { method: "GET", path: "api/search", who: "seat", limit: 262144, upload: false, download: false },
  search_cards: { method: "GET", path: "api/cards", who: "member", limit: 262144, upload: false, download: false },
  see_hero: { method: "GET", path: "api/heroes/sheet", who: "member", limit: 262144, upload: false, download: false },
  set_out_again: { method: "POST", path: "api/expeditions/next", who: "owner", limit: 262144, upload: false, download: false },
  share_document: { method: "POST", path: "api/binder/share", who: "member", limit: 262144, upload: false, download: false },
  share_page: { method: "POST", path: "api/journal/audience", who: "seat", limit: 262144, upload: false, download: false },
  shelf_state: { method: "GET", path: "api/shelf", who: "host", limit: 262144, upload: false, download: false },
  shelve_character: { method: "POST", path: "api/heroes/shelve", who: "seat", limit: 262144, upload: false, download: false },
  shelved_heroes: { method: "GET", path: "api/heroes", who: "member", limit: 262144, upload: false, download: false },
  show_page: { method: "POST", path: "api/journal/show", who: "gm", limit: 262144, upload: false, download: false },
  show_picture: { method: "POST", path: "api/journal/show-picture", who: "gm", limit: 262144, upload: false, download: false },
  sim_progress: { method: "GET", path: "api/sim/progress", who: "gm", limit: 262144, upload: false, download: false },
  sparks_appraisal: { method: "POST", path: "api/sparks/appraisal", who: "gm", limit: 262144, upload: false, download: false },
  sparks_judgement: { method: "GET", path: "api/sparks/judgement", who: "gm", limit: 262144, upload: false, download: false },
  sparks_listings: { method: "POST", path: "api/sparks/listings", who: "seat", limit: 262144, upload: false, download: false },
  sparks_prepared_appraisal: { method: "POST", path: "api/sparks/prepared-appraisal", who: "gm", limit: 262144, upload: false, download: false },
  sparks_shelf: { method: "POST", path: "api/sparks/shelf", who: "seat", limit: 262144, upload: false, download: false },
  sparks_surprise: { method: "POST", path: "api/sparks/surprise", who: "seat", limit: 262144, upload: false, download: false },
  sparks_world: { method: "GET", path: "api/sparks/world", who: "seat", limit: 262144, upload: false, download: false },
  start_building: { method: "POST", path: "api/sim/build", who: "gm", limit: 262144, upload: false, download: false },
  start_expedition: { method: "POST", path: "api/expeditions", who: "host", limit: 262144, upload: false, download: false },
  start_odds: { method: "POST", path: "api/sim/odds", who: "gm", limit: 262144, upload: false, download: false },
  starter_adventures: { method: "GET", path: "api/adventures", who: "member", limit: 262144, upload: false, download: false },
  step_bots: { method: "POST", path: "api/bots/step", who: "gm", limit: 262144, upload: false, download: false },
  stock_map: { method: "POST", path: "api/dungeon/stock", who: "gm", limit: 262144, upload: false, download: false },
  stop_table: { method: "POST", path: "api/stop", who: "host", limit: 262144, upload: false, download: false },
  suggest_person: { method: "GET", path: "api/people/suggestion", who: "gm", limit: 262144, upload: false, download: false },
  switch_pictures: { method: "POST", path: "api/pictures", who: "host", limit: 262144, upload: false, download: false },
  take_home: { method: "GET", path: "api/take-home", who: "seat", limit: 262144, upload: false, download: true },
  tick_task: { method: "POST", path: "api/journal/task", who: "seat", limit: 262144, upload: false, download: false },
  trash_document: { method: "POST", path: "api/binder/trash", who: "member", limit: 262144, upload: false, download: false },
  update_cards: { method: "POST", path: "api/cards/update", who: "host", limit: 262144, upload: false, download: false },
  upload_map: { method: "POST", path: "api/maps", who: "gm", limit: 157286400, upload: true, download: false },
  upload_picture: { method: "POST", path: "api/uploads", who: "member", limit: 157286400, upload: true, download: false },
  upload_sound: { method: "POST", path: "api/sounds", who: "gm", limit: 31457280, upload: true, download: false },
  uploaded_picture: { method: "GET", path: "api/uploads/{picture}", who: "member", limit: 262144, upload: false, download: true },
  uploaded_sound: { method: "GET", path: "api/sounds/{sound}", who: "seat", limit: 262144, upload: false, download: true },
  whoami: { method: "GET", path: "api/whoami", who: "anyone", limit: 262144, upload: false, download: false },
  withdraw: { method: "POST", path: "api/join/withdraw", who: "anyone", limit: 262144, upload: false, download: false },
} as const;

"""The kinds of fact that are hints or bookkeeping. A story leaves them out."""

UPKEEP = frozenset({
    # What to type next
    "advice", "choose_a_job", "comes_next", "dilemma", "dilemma_again", "game_chosen", "gm_starts",
    "gm_starts_a_season", "how_to_begin", "how_to_fit", "more_to_come", "offered", "ready_for",
    "ready_for_a_season", "ready_for_eased", "season_terms", "see_the_jobs",
    # Seats, readiness and votes
    "awaits_votes", "carried", "defeated", "is_back", "is_ready", "job_chosen", "leaves",
    "lends_to_autopilot", "nobody_voted", "not_ready", "on_autopilot", "plays", "poll", "proposal",
    "proposal_dropped", "run_by", "seated", "starts_without", "table_waits", "tells_the_gm", "tie",
    "tie_keeps_the_job", "unseated", "votes",
    # Settings and the clock
    "clock", "clock_extended", "clock_off", "clock_paused", "house_rule_set", "own_clock",
    "own_clock_off", "rule_set", "still_waiting", "style_brief", "style_full", "time_is_up",
    "time_left",
    # Sizing, repairs and scrap
    "all_repaired", "dealing", "intact", "no_time_to_repair", "no_wrecks", "not_sized",
    "nothing_intact", "offers_delayed", "paid_before", "paid_repair", "part_repaired",
    "party_repaired", "patched", "patched_in_haste", "records", "relief", "repair_too_dear",
    "repaired", "scrap_changes", "scrap_left", "scrap_set", "scrap_won", "sized", "sizing",
    "trying_the_job",
})  # fmt: skip

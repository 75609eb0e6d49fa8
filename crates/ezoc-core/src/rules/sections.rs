//! The single figures of a rule set, by the table that holds them. A field `none_from` is the key `none-from`.

use enumset::EnumSet;

use super::figure::{Cited, Figure, OverrunResult, PhaseShare, RuleId, Wanted};
use super::filter::Filter;
use crate::{Link, Mp, Phase, Share, Status, Terrain, Weather};

/// A table of figures that can be set by key.
pub(super) trait Section {
    fn fields(&self) -> &'static [&'static str];
    /// Sets the field of that name, one of [`Self::fields`], and returns the figure's standard spelling.
    fn set(&mut self, field: &str, text: &str, rule: RuleId) -> Result<String, Wanted>;
}

macro_rules! sections {
    ($($(#[$meta:meta])* $section:ident { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        pub struct $section {
            $(pub $field: Cited<$type>),+
        }

        impl Section for $section {
            fn fields(&self) -> &'static [&'static str] {
                &[$(stringify!($field)),+]
            }

            fn set(&mut self, field: &str, text: &str, rule: RuleId) -> Result<String, Wanted> {
                $(if field == stringify!($field) {
                    self.$field = Cited { value: Figure::read(text)?, rule };
                    return Ok(self.$field.value.write());
                })+
                Err(Wanted::OneOf(field.to_owned(), self.fields().to_vec()))
            }
        }
    )+};
}

sections! {
    /// Choices made where the chart is silent or can be read two ways.
    Readings {
        green_orange_either_side: bool,
        others_keep_motorized_phase: bool,
        storm_keeps_weather_column: bool,
        both_rows_apply: bool,
        swamp_stops_vehicle_zones: bool,
        minor_roads_carry_zones: bool,
        friends_cancel_zones: bool,
        cost_to_leave_zone: Mp,
        overrun_approach_stops: bool,
        strategic_starts_in_zone: bool,
        rail_starts_in_zone: bool,
        flotillas_follow_banks: bool,
        canals_carry_flotillas: bool,
    }
    /// Optional rules of some titles, and whether the players have chosen to roll on ezoc's own overrun table.
    Switches {
        soviet_woods: bool,
        soviet_woods_saving: Mp,
        green_minimum: bool,
        green_minimum_cost: Mp,
        stand_in_overruns: bool,
    }
    /// One line of the table of shares.
    ShareLine {
        units: Filter,
        axis_movement: PhaseShare,
        axis_motorized: PhaseShare,
        soviet_motorized: PhaseShare,
        soviet_movement: PhaseShare,
        reaction: PhaseShare,
    }
    /// What pins a unit, and for how long.
    Movement { barred: Filter, no_motorized_phase: Filter, lapse_with_turn: EnumSet<Status>, garrisons_released: bool }
    /// Units bound to links, and the ground on which each link serves them.
    Routes {
        units: Filter,
        motorway: EnumSet<Weather>,
        main_road: EnumSet<Weather>,
        minor_road: EnumSet<Weather>,
        rail: EnumSet<Weather>,
    }
    Zones {
        cost: Mp,
        none_from: Filter,
        never_into: EnumSet<Terrain>,
        into_major_city: bool,
        across_water: EnumSet<Weather>,
        need_escort: Filter,
    }
    Reaction { units: Filter, range: u32, need_hq: Filter, hq_range: u32, enters_friendly_hexes: bool, per_defender: u32 }
    OneHex { never_cross: Filter, full_share_only: bool }
    Infiltration {
        units: Filter,
        terrain_units: Filter,
        terrain: EnumSet<Terrain>,
        into_friendly_hex: Filter,
        phases: EnumSet<Phase>,
        full_share_only: bool,
    }
    Overrun {
        units: Filter,
        cost: Mp,
        odds: u32,
        fortification_odds: u32,
        city_odds: u32,
        engineers: Filter,
        into_cities: bool,
        never_into: EnumSet<Terrain>,
        soft_terrain: EnumSet<Terrain>,
        firm_ground: EnumSet<Weather>,
        pays_for_attack_hex: bool,
        retreat: u32,
        failure_costs_step: Filter,
    }
    /// What is added to the die of an overrun.
    OverrunDie {
        hill: i8,
        marsh: i8,
        swamp: i8,
        woods: i8,
        town: i8,
        city: i8,
        river: i8,
        overrun_marker: i8,
        limit: u32,
        hill_adds_to_woods: bool,
    }
    /// A column of the overrun table, used from `odds` to 1 upwards.
    OverrunColumn { odds: u32, results: [OverrunResult; 10] }
    Strategic { factor: Share, links: EnumSet<Link>, restricted_units: Filter, restricted_links: EnumSet<Link> }
    Rail {
        steps: u32,
        cost: Mp,
        enemy_distance: u32,
        winter: EnumSet<Weather>,
        axis_winter_capacity: Share,
        ferry_steps: u32,
        conversion_joins_up: bool,
    }
    /// What a step costs an armored train or a flotilla.
    Craft { cost: Mp }
    Interdiction { rail_cost: Mp, flotilla_cost: Mp, bars_rail_start: bool, roads_lose_rates: bool, lapses: bool }
    Stacking { limit: u32, one_more_in_attack: Filter }
    /// Retreats and advances.
    AfterCombat { obeys_map: bool, advance: u32 }
    Command { range: u32, activates: Filter, free_units: Filter, free_count: u32, non_op_spares: Filter }
    Supply {
        overland: u32,
        road: u32,
        bad_weather: EnumSet<Weather>,
        bad_weather_overland: u32,
        bad_weather_road: u32,
        roads: EnumSet<Link>,
        across_water: EnumSet<Weather>,
        across_swamp: EnumSet<Weather>,
        swamp_shortens: bool,
        exempt: Filter,
        cities_must_trace: bool,
    }
}

#include "functions/sample_data.h"

#include "functions/random.h"
#include "functions/text/encoding.h"
#include "values/text.h"

static const char first_names[][9] = {
    "Ada",  "Amir",  "Beatrice", "Carlos", "Chloe", "Daniel", "Elena", "Farah",  "Felix", "Grace", "Hana",
    "Hugo", "Imani", "Ivan",     "Jonas",  "Julia", "Kenji",  "Leila", "Liam",   "Maya",  "Mei",   "Nadia",
    "Noah", "Olga",  "Omar",     "Priya",  "Rosa",  "Samuel", "Tara",  "Victor", "Wendy", "Yusuf"};

static const char last_names[][9] = {
    "Abbott", "Alvarez", "Baker",  "Bennett", "Chen",   "Cohen",   "Dalton", "Diaz",  "Ellis",    "Fischer",
    "Foster", "Garcia",  "Gupta",  "Hansen",  "Hughes", "Ibrahim", "Jensen", "Kim",   "Kowalski", "Larsen",
    "Lopez",  "Meyer",   "Morgan", "Nguyen",  "Novak",  "Okafor",  "Patel",  "Quinn", "Reyes",    "Rossi",
    "Sato",   "Silva",   "Turner", "Usman",   "Vargas", "Walsh",   "Weber",  "Young", "Zhang",    "Zimmer"};

static const char streets[][17] = {"Acorn Lane",       "Beacon Street",   "Birch Avenue",   "Canal Street",
                                   "Cedar Court",      "Chestnut Street", "Depot Road",     "Elm Street",
                                   "Ferry Road",       "Foundry Street",  "Garden Way",     "Harbor Drive",
                                   "Hillcrest Avenue", "Juniper Lane",    "Lakeview Drive", "Main Street",
                                   "Maple Avenue",     "Market Street",   "Meadow Lane",    "Mill Road",
                                   "Oak Street",       "Orchard Road",    "Park Avenue",    "Prairie Drive",
                                   "Quarry Road",      "Ridge Road",      "River Street",   "School Street",
                                   "Summit Avenue",    "Union Street",    "Valley Road",    "Willow Way"};

static const char cities[][15] = {
    "Montgomery",     "Juneau",         "Phoenix",     "Little Rock", "Sacramento", "Denver",
    "Hartford",       "Dover",          "Tallahassee", "Atlanta",     "Honolulu",   "Boise",
    "Springfield",    "Indianapolis",   "Des Moines",  "Topeka",      "Frankfort",  "Baton Rouge",
    "Augusta",        "Annapolis",      "Boston",      "Lansing",     "Saint Paul", "Jackson",
    "Jefferson City", "Helena",         "Lincoln",     "Carson City", "Concord",    "Trenton",
    "Santa Fe",       "Albany",         "Raleigh",     "Bismarck",    "Columbus",   "Oklahoma City",
    "Salem",          "Harrisburg",     "Providence",  "Columbia",    "Pierre",     "Nashville",
    "Austin",         "Salt Lake City", "Montpelier",  "Richmond",    "Olympia",    "Charleston",
    "Madison",        "Cheyenne"};

static const char states[][15] = {
    "Alabama",     "Alaska",       "Arizona",        "Arkansas",       "California",    "Colorado",
    "Connecticut", "Delaware",     "Florida",        "Georgia",        "Hawaii",        "Idaho",
    "Illinois",    "Indiana",      "Iowa",           "Kansas",         "Kentucky",      "Louisiana",
    "Maine",       "Maryland",     "Massachusetts",  "Michigan",       "Minnesota",     "Mississippi",
    "Missouri",    "Montana",      "Nebraska",       "Nevada",         "New Hampshire", "New Jersey",
    "New Mexico",  "New York",     "North Carolina", "North Dakota",   "Ohio",          "Oklahoma",
    "Oregon",      "Pennsylvania", "Rhode Island",   "South Carolina", "South Dakota",  "Tennessee",
    "Texas",       "Utah",         "Vermont",        "Virginia",       "Washington",    "West Virginia",
    "Wisconsin",   "Wyoming"};

static const char state_codes[][3] = {
    "AL", "AK", "AZ", "AR", "CA", "CO", "CT", "DE", "FL", "GA", "HI", "ID", "IL", "IN", "IA", "KS", "KY",
    "LA", "ME", "MD", "MA", "MI", "MN", "MS", "MO", "MT", "NE", "NV", "NH", "NJ", "NM", "NY", "NC", "ND",
    "OH", "OK", "OR", "PA", "RI", "SC", "SD", "TN", "TX", "UT", "VT", "VA", "WA", "WV", "WI", "WY"};

#define PICK(words) mc_text_of((words)[mc_random_below(sizeof(words) / sizeof *(words))])

mc_text mc_sample_first_name(void) {
    return PICK(first_names);
}

mc_text mc_sample_last_name(void) {
    return PICK(last_names);
}

mc_text mc_sample_street(void) {
    return PICK(streets);
}

mc_text mc_sample_city(void) {
    return PICK(cities);
}

mc_text mc_sample_state(void) {
    return PICK(states);
}

mc_text mc_sample_state_code(void) {
    return PICK(state_codes);
}

mc_text mc_random_uuid(mc_task *task) {
    uint64_t bits[] = {mc_random_bits(), mc_random_bits()};
    return mc_bytes_to_uuid(task, (const uint8_t *)bits, 4);
}

import Support
import Terminal

/// The query language, by example. It fits a screen of 80 by 24, with the prompt.
enum QueryHelp {
    static let terms: [HelpView.Definition] = [
        ("tide", "Starts a word of a title, name, tag or file name."),
        (#""low water"  harb*"#, "A phrase; a word's start, in lyrics and pages too."),
        ("title:tide  author:vell", "That field only. Also artist: series: album:"),
        (#"series:"salt road""#, "publisher: genre: and any detail that `show` has."),
        ("language:en  path:~/Books", "Also eng or English; any part of a file's path."),
        ("isbn:0-14-1  doi:10.1000", "Whole or its start, with hyphens or without."),
        ("rating:4..  pages:..200", "Four or more; up to 200. Both ends are included."),
        ("year:1990..1999", "Dates too: added:2026-03.. finished:2026"),
        ("tag:jazz,blues", "Either tag. So too for kind: id: format: is: has:"),
        ("kind:song  id:12", "Or book, station, video; that item."),
        ("format:epub", "A book that has such a file."),
        ("is:unread", "Or reading, finished, abandoned, fav, missing."),
        ("key:vell1999salt", "A book's citation key."),
        ("has:cover  has:isbn", "Or file, tag, author, notes, lyrics, audio, scan."),
        ("list:holiday", "A member of that list."),
        ("-has:tag  -tag:jazz", "Not that: the untagged; all but jazz."),
    ]

    private static let listings: [HelpView.Definition] = [
        ("tide moon --any", "One term is enough."),
        ("--by none --sort year", "One section, oldest first. --reverse turns it."),
    ]

    static func show(on console: Console) throws {
        let width: Int? = console.width ?? .max >= 80 ? 25 : nil
        try console.paged {
            try console.say(
                "\("QUERY", .heading): all terms must match, ignoring case and accents. Tab completes them.")
            try HelpView.define(terms, width: width, on: console)
            try console.say("\("Listings", .heading), such as `books` and `songs`, also take:")
            try HelpView.define(listings, width: width, on: console)
            try console.say("\("ITEM", .heading) is an id such as 14, a row such as @3, or a QUERY. See `help item`.")
        }
    }

    static func showItemRules(on console: Console) throws {
        try console.paged { try console.say("\(HelpView.itemRules)\n\n`help query` explains QUERY.") }
    }
}

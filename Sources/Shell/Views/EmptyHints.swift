import Model
import ShelfApp
import Terminal
import TextTools

/// What to say instead of an empty list.
enum EmptyHints {
    private static let ways: [(kind: Kind, command: String, purpose: String)] = [
        (.book, "import ~/Books", "a folder of books"),
        (.book, "import books.json", "a HackerBooks feed"),
        (.book, "add book", "one book, with a file or not"),
        (.song, "import ~/Music", "a folder of music"),
        (.song, "add song", "lyrics that you paste"),
        (.song, "import ~/Lyrics", "a folder of .lrc files"),
        (.station, "add station", "a radio stream"),
        (.station, "import radio.m3u", "a list of stations"),
        (.station, "radio tags", "browse the directory"),
        (.video, "youtube WORDS", "search, then `save @1`"),
    ]

    static func filling(_ kinds: [Kind]) -> StyledText {
        let width = ways.map(\.command.count).max() ?? 0
        var text: StyledText = "To fill it:"
        for way in ways where kinds.contains(way.kind) {
            let isMain: Bool = way.kind == .book || way.command.hasPrefix("add") || way.command == "import ~/Music"
            guard isMain || kinds.count == 1 else { continue }
            text.append("\n  \(way.command.padded(to: width), .cyan)  \(way.purpose)")
        }
        return text
    }

    static func explain(_ listed: ListedItems) throws -> StyledText {
        let listing = listed.listing
        let noun = listing.kinds.count == 1 ? listing.kinds[0].plural : "items"
        if try listed.hasNoneOfItsKinds {
            return "Your library has no \(noun) yet. \(filling(listing.kinds))"
        }
        guard !listing.isOfFavourites || !listing.query.wholeText.isEmpty else {
            return "No favourites yet. Mark anything with `fav TITLE`."
        }
        let advice: String = try listed.advice.map { "\n" + $0 } ?? ""
        return "No \(listing.isOfFavourites ? "favourites" : noun) match \(listing.query.wholeText.quoted).\(advice)"
    }
}

import Model
import Support
import TextTools

/// An album or a list, as words without a field may name one.
package enum NamedSequence {
    case album(Album)
    case list(ItemList, members: [Int])

    /// In their own order.
    package var members: [Int] {
        switch self {
        case .album(let album): album.songs
        case .list(_, let members): members
        }
    }
}

extension Query {
    /// The same, but a plain word also matches in the name of a song's album.
    package var withAlbumNames: Query { changingWords { .either([.text($0), .field("album", .words($0))]) } }

    /// Whether it is only words to look for.
    fileprivate var isPlain: Bool { !isEmpty && terms.allSatisfy { !$0.isNegated && $0.plainText != nil } }

    fileprivate func changingWords(_ change: (Text) -> Test) -> Query {
        var query: Query = self
        for (position, term) in terms.enumerated() {
            if let text = term.plainText { query.terms[position].test = change(text) }
        }
        return query
    }
}

extension Query.Term {
    fileprivate var plainText: Query.Text? {
        if case .text(let text) = test, !namesField, !mayNameDetail { text } else { nil }
    }
}

extension Library {
    /// The albums or else the lists that have just this name, or failing that its words. None is empty.
    package func sequences(named query: Query) throws -> [NamedSequence] {
        guard query.isPlain else { return [] }
        let inName: Query = query.changingWords { .field("album", .words($0)) }
        let albums: [Album] = try findsAnything(inName, kinds: [.song]) ? albums(matching: inName) : []
        let (key, words): (String, [String]) = (query.wholeText.folded, Words.of(query.wholeText))
        let names: [String] = try listNames().filter { name in
            let own: [String] = Words.of(name)
            return name.folded == key
                || !words.isEmpty && words.allSatisfy { word in own.contains { $0.hasPrefix(word) } }
        }
        return try albums.filter { $0.name.folded == key }.map(NamedSequence.album).nonEmpty
            ?? sequences(ofLists: names.filter { $0.folded == key }).nonEmpty
            ?? albums.map(NamedSequence.album).nonEmpty ?? sequences(ofLists: names)
    }

    /// For words that have found nothing, the lines that show and play the album or list of that name.
    func adviceOnName(in query: Query) throws -> String? {
        guard let found = try sequences(named: query).first else { return nil }
        switch found {
        case .album(let album):
            let term: String = "album:" + ShellWords.quoted(album.name)
            let plays: String = try tracks(among: album.songs).isEmpty ? "" : ", and `play \(term)` plays it"
            return "\(album.name.quoted) is an album: `songs \(term)` lists it\(plays)."
        case .list(let list, let members):
            let plays: String = try tracks(among: members).isEmpty ? "" : ", and `play list:\(list.typedName)` plays it"
            return "\(list.name.quoted) is a list: `list \(list.typedName)` shows it\(plays)."
        }
    }

    private func sequences(ofLists names: [String]) throws -> [NamedSequence] {
        try names.compactMap(list(named:)).compactMap { list in
            // A list whose query is past a limit says so when it is asked for.
            let members: [Int]? = try? members(of: list)
            try Cancellation.check()
            return members?.nonEmpty.map { .list(list, members: $0) }
        }
    }
}

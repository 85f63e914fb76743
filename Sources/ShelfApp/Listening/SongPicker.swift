import LibraryStore
import Model
import Support
import TextTools

/// The songs that a selection means to the player, in playing order. All have audio.
struct SongPicker {
    private static let songFields: [String] = ["album", "album_artist", "track", "disc"]

    let selection: Selection
    let session: Session
    /// Told how many songs are about to be put in order, where no question can follow.
    var beforeOrdering: (Int) -> Void = { _ in }

    /// Nil where it means a station, a file or an address. Songs count by id or row, with a term about songs, or when
    /// no station matches.
    func songsUnlessOther() throws -> [Int]? {
        let library: Library = try session.library
        if let ids = selection.ids ?? session.operation.answers.items[selection.text] {
            return try library.has(ids, asKinds: [.song]) ? songs() : nil
        }
        let rows: [Int] = selection.words.compactMap(ResultRows.number)
        if !rows.isEmpty, selection.isNumbers {
            let ids: [Int] = try rows.compactMap { try session.rows.row($0).itemID }
            return try ids.count == rows.count && library.has(ids, asKinds: [.song]) ? songs() : nil
        }
        let text: String = selection.text
        let namesField: Bool = try library.namesField(selection.operands)
        let isFile: Bool = Playable.looksLikeFile(text) || text.contains("://")
        // Of all that looks like a file, only a name such as AC/DC may be a song's.
        if isFile && (Path(text).exists || !namesField && Playable.isSurelyFileOrAddress(text)) { return nil }
        let query: Query = try Query(selection.operands)
        if query.isEmpty { return nil }
        if Self.namesSongs(query) {
            guard try hasStation(query) else { return try songs() }
            return try library.tracks(among: library.ids(matching: query, kinds: [.song])).isEmpty
                ? nil : songs()
        }
        if try hasStation(query, byTitleOnly: isFile && !namesField) { return nil }
        if try namedIDs() != nil || !library.ids(matching: query, kinds: [.song]).isEmpty { return try songs() }
        if let named = try songs(ofSequenceNamed: query) { return named }
        if try isFile && !namesField || library.isEmpty(of: [.song]) || selection.isNumbers { return nil }
        // So that the failure says that songs were looked through too.
        _ = try ItemPicker(selection, among: [.station, .song], in: session).item()
        return nil
    }

    /// Several matches need the user's yes, unless they are an album or a list.
    func songs() throws -> [Int] {
        let library: Library = try session.library
        if let ids = try namedIDs() { return try withAudio(ids) }
        let query: Query = try Query(selection.operands)
        if let named = try songs(ofSequenceNamed: query) { return named }
        let takesAll: Bool = selection.takesAll || Self.hasTerm(in: query, Self.isSequence)
        let everything: Selection = Selection(selection.operands, to: selection.verb, takesAll: true)
        let titled: [Int] = takesAll && !selection.isNumbers ? [] : try library.ids(titled: query, kinds: [.song])
        let hasSound: Bool = try !library.tracks(among: titled).isEmpty
        let matches: [Int] = hasSound ? titled : try ItemPicker(everything, among: [.song], in: session).ids()
        if takesAll { beforeOrdering(matches.count) }
        let ids: [Int] = try ordered(withAudio(matches, telling: takesAll), by: query)
        guard ids.count > 1 && !takesAll else { return ids }
        throw try question(whether: ids, advice: "Give their ids, or add --all to take them all:")
    }

    /// Those of the album or list that the words name, if they match no track.
    private func songs(ofSequenceNamed query: Query) throws -> [Int]? {
        let library: Library = try session.library
        // One number is an id, as far as it is anything's.
        if query.isEmpty || selection.words.contains(where: { ResultRows.number($0) != nil }) { return nil }
        if let id = Selection.number(selection.text), try library.item(id) != nil { return nil }
        guard query.withAlbumNames != query,
            try library.tracks(among: library.candidates(for: query, kinds: [.song])).isEmpty,
            try library.tracks(among: library.ids(matching: query, kinds: [.song])).isEmpty
        else { return nil }
        // Some of the words may be the artist's.
        let named: [[Int]] =
            try library.sequences(named: query).map(\.members).nonEmpty
            ?? library.albums(matching: query.withAlbumNames).map(\.songs)
        let playable: [[Int]] = try named.filter { try !library.tracks(among: $0).isEmpty }
        guard !playable.isEmpty else { return nil }
        // A list may hold books too.
        let songs: Set<Int> = Set(try library.ids(matching: Query(), kinds: [.song]))
        let all: [Int] = playable.flatMap(\.self).uniqued().filter(songs.contains)
        guard playable.count > 1 && !selection.takesAll else { return try withAudio(all) }
        throw try question(
            whether: withAudio(all, telling: false),
            advice: "Several albums or lists have these words. Give more, or add --all to take them all:")
    }

    private func question(whether ids: [Int], advice: String) throws -> Question {
        let listed: [Item] = try session.library.items(ids.firstNamed(Ambiguity.mostListed))
        return .whetherAll(Ambiguity(selection: selection, ids: ids, listed: listed, advice: advice))
    }

    /// Those that were given one by one, in that order. Nil for a query.
    private func namedIDs() throws -> [Int]? {
        if selection.ids == nil && session.operation.answers.items[selection.text] == nil {
            guard selection.isNumbers else { return nil }
            let library: Library = try session.library
            let numbers: [Int] = selection.words.compactMap(Selection.number)
            if numbers.count == selection.words.count {
                let songs: [Item] = try library.items(numbers).filter { $0.kind == .song }
                let isTitle: Bool = try !library.ids(titled: Query(selection.operands), kinds: [.song]).isEmpty
                if songs.isEmpty || (numbers.count > 1 && isTitle) { return nil }
            }
        }
        return try ItemPicker(selection, among: [.song], in: session).ids()
    }

    private func hasStation(_ query: Query, byTitleOnly: Bool = false) throws -> Bool {
        let library: Library = try session.library
        if selection.operands.count == 1, let id = Selection.number(selection.text) {
            return try library.has([id], asKinds: [.station]) || !library.ids(titled: query, kinds: [.station]).isEmpty
        }
        let ids: [Int] =
            try byTitleOnly
            ? library.ids(titled: query, kinds: [.station]) : library.candidates(for: query, kinds: [.station])
        return !ids.isEmpty
    }

    /// Whether it has a term about songs, such as `kind:song` or `album:`.
    static func namesSongs(_ query: Query) -> Bool { hasTerm(in: query, isAboutSongs) }

    private static func hasTerm(in query: Query, _ test: (Query.Test) -> Bool) -> Bool {
        let details: [String] = songFields
        return query.terms.contains { !$0.isNegated && $0.knowing(details: details).test.choices.contains(where: test) }
    }

    private static func isSequence(_ test: Query.Test) -> Bool {
        switch test {
        case .list, .field("album", _): true
        default: false
        }
    }

    private static func isAboutSongs(_ test: Query.Test) -> Bool {
        switch test {
        case .list, .kind(.song), .has("audio"), .has("lyrics"): true
        case .field(let name, _): songFields.contains(name)
        case .text(let text): text.field == .artist
        default: false
        }
    }

    /// As the first list that is named has them, if it was ordered by hand, and otherwise album by album.
    private func ordered(_ ids: [Int], by query: Query) throws -> [Int] {
        let library: Library = try session.library
        for term in query.terms where !term.isNegated {
            guard case .list(let key) = term.test, let list = try library.list(named: key) else { continue }
            return try (library.members(of: list).filter(Set(ids).contains) + ids).uniqued()
        }
        return try library.playingOrder(of: ids)
    }

    /// - Parameter telling: Whether to say how many are left out.
    private func withAudio(_ ids: [Int], telling: Bool = true) throws -> [Int] {
        let library: Library = try session.library
        let playable: [Int] = try library.tracks(among: ids)
        guard playable.isEmpty else {
            if telling && playable.count < ids.count {
                let count: String = (ids.count - playable.count).counted("song")
                session.operation.report(.notice("Left out \(count) with no audio file."))
            }
            return playable
        }
        let only: Item? = try ids.count == 1 ? library.items(ids).first : nil
        throw Failure(
            .notFound, only.map { "\(selection.verb) \($0.title.quoted)" } ?? selection.action,
            because: only == nil
                ? "none of its \(ids.count.counted("song")) has an audio file" : "it has no audio file",
            remedy: "`import` a folder of music, and its tracks join their lyrics."
                + (only.map { " `lyrics \($0.id)` shows the words." } ?? ""))
    }
}

import LibraryStore
import Model
import Support

/// The items that a selection means to `fetch`. Songs count by id or row, with a term about songs, or when nothing else
/// matches.
struct FetchPicker {
    private static let otherKinds: [Kind] = [.book, .station, .video]

    let selection: Selection
    let session: Session

    /// Empty only if the songs that lack lyrics are wanted, and all have them.
    func ids() throws -> [Int] {
        let picker: ItemPicker = try ItemPicker(
            selection, among: countsSongs() ? Kind.allCases : Self.otherKinds, in: session)
        do { return try picker.ids() } catch let failure as Failure where failure.kind == .notFound {
            guard try isAllDone() else { throw failure }
            return []
        }
    }

    private func countsSongs() throws -> Bool {
        if selection.ids != nil || selection.words.allSatisfy({ Selection.number($0) ?? ResultRows.number($0) != nil })
        {
            return true
        }
        let library: Library = try session.library
        let query: Query = try Query(selection.operands)
        if query.terms.contains(where: Self.isAboutSongs) { return true }
        return try library.candidates(for: query, kinds: Self.otherKinds).isEmpty
            && library.books(keyedBy: selection.words) == nil
    }

    private func isAllDone() throws -> Bool {
        let rest: [Query.Argument] = try selection.operands.filter {
            try !Query([$0]).terms.contains(where: Self.isLack)
        }
        guard rest.count < selection.operands.count else { return false }
        return try !session.library.ids(matching: Query(rest + [Query.Argument("has:lyrics")]), kinds: [.song]).isEmpty
    }

    private static func isLack(_ term: Query.Term) -> Bool { term.isNegated && term.test == .has("lyrics") }

    /// `artist:` is not among these, since it matches nothing but songs anyway.
    private static func isAboutSongs(_ term: Query.Term) -> Bool {
        guard !term.isNegated else { return isLack(term) }
        return term.knowing(details: SongPicker.songFields).test.choices.contains { test in
            switch test {
            case .list, .among, .kind(.song), .has("audio"), .has("lyrics"): true
            case .field(let name, _): SongPicker.songFields.contains(name)
            default: false
            }
        }
    }
}

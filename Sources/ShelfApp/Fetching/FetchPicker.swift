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
        if selection.ids != nil || selection.isNumbers { return true }
        let library: Library = try session.library
        let query: Query = try Query(selection.operands)
        if SongPicker.namesSongs(query) || query.terms.contains(where: { Self.isLack($0) || Self.givesIDs($0) }) {
            return true
        }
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

    private static func givesIDs(_ term: Query.Term) -> Bool {
        !term.isNegated && term.test.choices.contains { if case .among = $0 { true } else { false } }
    }
}

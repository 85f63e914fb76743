import Model
import TextTools

/// Tells a corrected row from another book that has taken its place. A wrong "corrected" overwrites a book, while a wrong
/// "another" only adds one.
extension Item {
    private static let editionDetails: [String] = ["isbn", "doi", "publisher", "year"]

    /// Whether this may be an earlier book of the same title and list, with its authors written otherwise.
    func mayCorrectAuthors(of earlier: Item) -> Bool {
        if agrees(with: earlier, in: "isbn") == true { return !isOther(than: earlier, isFromOneList: false) }
        guard !isOther(than: earlier, isFromOneList: true) else { return false }
        if let mine = contentKey, let theirs = earlier.contentKey, mine != theirs { return false }
        let names: Set<String> = Set(creators.flatMap(Words.of))
        let theirs: Set<String> = Set(earlier.creators.flatMap(Words.of))
        if !names.isEmpty && !theirs.isEmpty { return theirs.isSubset(of: names) || names.isSubset(of: theirs) }
        // With no name in common, all that identified the book must be said again. A bare title takes no author away.
        let said: [String] = Self.editionDetails.filter { earlier.details[$0] != nil }
        return said.allSatisfy { details[$0] != nil } && (theirs.isEmpty || !said.isEmpty)
    }

    /// A new ISBN alone may mend a typing error, but not with a new publisher or year as well.
    func isPlainlyAnotherEdition(than earlier: Item) -> Bool {
        let differing: [String] = Self.editionDetails.filter { agrees(with: earlier, in: $0) == false }
        return kind == .book && differing.count >= 2 && (differing.contains("isbn") || differing.contains("doi"))
    }

    /// Nil unless both have the detail.
    private func agrees(with other: Item, in name: String) -> Bool? {
        guard let mine = details[name], let theirs = other.details[name] else { return nil }
        let type: FieldType? = FieldType(ofDetail: name)
        return type?.key(for: mine) ?? .text(mine.folded) == type?.key(for: theirs) ?? .text(theirs.folded)
    }
}

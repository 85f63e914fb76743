import Model

/// A number in a book's pages may be that of its print edition, or of the volume that it is a chapter of. So it never
/// sets two books apart, and joins two only if their titles are alike.
extension Library {
    /// The book without an ISBN or DOI for which there is only the word of its pages.
    func withoutPrinted(_ book: Item) throws -> Item {
        let names: [String] = ["isbn", "doi"].filter { book.details[$0] != nil && !book.editedDetails.contains($0) }
        guard !names.isEmpty, book.mainFile?.hash != nil else { return book }
        let records: [OriginRecord] = try origins(of: book.id)
        guard !records.contains(where: \.origin.isOfList) else { return book }
        let printed: [String] = records.filter { $0.origin.source == Origin.printedSource }.map(\.digest)
        return book.without(details: names.filter { book.details[$0].map(printed.contains) == true })
    }

    /// Whether no list has described the book, but only its files or a look-up.
    func isUnlisted(_ book: Item) throws -> Bool {
        let sources: [Origin] = try origins(of: book.id).map(\.origin)
        return !sources.contains { $0.isOfList || $0.source == Origin.archiveSource }
            && (book.mainFile?.hash != nil || sources.contains { $0.source == Origin.lookupSource })
    }
}

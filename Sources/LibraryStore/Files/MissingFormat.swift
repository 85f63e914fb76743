import Model
import Support

extension Library {
    /// The book of which this draft's file is a format that it lacks, if there is no doubt which.
    package func book(awaitingFileOf draft: Item) throws -> Item? {
        let found: [Item] = try books(ofWork: draft, lacking: draft.mainFormat).uniqued(by: \.id).filter {
            // Two files that are both called Notes are seldom one book.
            $0.file(ofFormat: draft.mainFormat) == nil && !draft.isOtherEdition(than: $0)
                && (!draft.creators.isEmpty || $0.files.isEmpty)
        }
        return found.count == 1 ? found.first : nil
    }
}

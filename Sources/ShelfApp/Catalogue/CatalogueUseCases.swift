import LibraryStore
import Model
import Reading
import Support

/// Everything about one item.
package struct ItemDetails {
    package let item: Item
    /// The formats of the files that are not there.
    package let missingFormats: [FileFormat]
    package let savedPage: Int?
    package let bookmarks: [Annotation]
    package let highlightCount: Int
    /// Of highlights and bookmarks.
    package let noteCount: Int
    /// Its own first. A book has none until it is cited.
    package let citationKeys: [String]
    /// Of a track without words, what LRCLIB last said.
    package var lyricsAnswer: LyricsAnswer?
}

package struct OpenTarget {
    package let item: Item
    /// A path or an address.
    package let target: String
}

/// Looking at what the library has.
package struct CatalogueUseCases {
    let session: Session

    package func list(_ listing: Listing) throws -> ListedItems {
        var listing = listing
        listing.sortField = try listing.sortField.map(sortField)
        try session.remark(on: listing.query, kinds: listing.kinds, onlyFavourites: listing.isOfFavourites)
        return ListedItems(listing: listing, library: try session.library)
    }

    package func details(of selection: Selection) throws -> ItemDetails {
        let library = try session.library
        let item = try library.withWaitingOpinions(library.withSurvivingCopy(ItemPicker(selection, in: session).item()))
        let highlightCount: Int = try library.annotationCount(.highlight, of: item.id)
        return ItemDetails(
            item: item, missingFormats: item.files.filter { !$0.path.exists }.map(\.format),
            savedPage: try library.savedPage(of: item.id), bookmarks: try session.bookmarks.bookmarks(of: item.id),
            highlightCount: highlightCount,
            noteCount: try highlightCount + library.annotationCount(.bookmark, of: item.id),
            citationKeys: try library.citationKeys(ofBook: item.id),
            lyricsAnswer: try item.song?.lyrics.text.isEmpty == true ? library.lyricsAnswer(for: item) : nil)
    }

    /// Each label of the matching items once, A to Z.
    package func labels(_ role: LabelRole, matching query: Query) throws -> [LabelCount] {
        try session.remark(on: query, kinds: Kind.allCases)
        return try session.library.labels(role, matching: query)
    }

    /// Those of the matching songs, by their artists. A word may also be in an album's name.
    package func albums(matching query: Query) throws -> [Album] {
        try session.remark(on: query, kinds: [.song])
        return try session.library.albums(matching: query.withAlbumNames)
    }

    /// The kinds that the library has any of.
    package func holdings() throws -> [(kind: Kind, count: Int)] {
        try Kind.allCases.map { (kind: $0, count: try session.library.count(of: [$0])) }.filter { $0.count > 0 }
    }

    /// What another program should open: the item's file, or else its address.
    /// - Parameter format: That of the file to open, instead of the main one.
    package func target(of selection: Selection, format: FileFormat? = nil) throws -> OpenTarget {
        let picked = try ItemPicker(selection, among: [.book, .station, .video], in: session).item()
        let item = try session.library.withSurvivingCopy(picked)
        let address = format != nil || item.mainFile?.path.exists == true ? nil : item.url
        return OpenTarget(
            item: item, target: try address ?? BookOpener.file(of: item, format: format, to: "open").path.text)
    }

    package func labelNames(_ role: LabelRole, startingWith prefix: String, limit: Int) throws -> [String] {
        try session.library.labelNames(role, startingWith: prefix, limit: limit)
    }

    package func titles(startingWith prefix: String, kinds: [Kind], limit: Int) throws -> [String] {
        try session.library.titles(startingWith: prefix, kinds: kinds, limit: limit)
    }

    /// Titles in which each of these begins a word.
    package func titles(withWords words: [String], kinds: [Kind], limit: Int) throws -> [String] {
        let library = try session.library
        let query = try Query(words.map { Query.Argument("title:" + $0) })
        return try library.items(library.ids(matching: query, kinds: kinds).prefix(limit)).map(\.title)
    }
}

import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The short forms in which an item is named.
extension Item {
    var star: StyledText { isFavourite ? "\("★", .yellow) " : "" }

    var markedID: StyledText { isFavourite ? "\(star)\(String(id), .dim)" : StyledText(String(id), .dim) }

    /// `Tin Harbour · The Paper Lanterns`
    var headline: StyledText { creators.isEmpty ? StyledText(title) : "\(title)\(creditsAfterTitle, .dim)" }

    /// ` · The Paper Lanterns`, or nothing.
    var creditsAfterTitle: String { creators.isEmpty ? "" : " · " + credits }

    /// Nil if the section says no more than the title does.
    func telling(section: String?) -> String? {
        section.flatMap { $0.isEmpty || $0.folded == title.folded ? nil : $0 }
    }

    /// ` (EPUB, with MOBI and PDF)`, the main file first.
    var formats: StyledText {
        let names = files.map(\.format.description)
        let others = names.count > 1 ? ", with \(Array(names.dropFirst()).listed())" : ""
        return StyledText(" (\(names.first ?? "no file")\(others))", .dim)
    }

    /// How much of a book is read at the end of that page, if its length is known.
    func percentage(at page: Int) -> Int? { pageCount(reaching: page).map { max(0, page) * 100 / $0 } }

    /// The count lags behind a file that was replaced, until that is indexed.
    private func pageCount(reaching page: Int) -> Int? {
        book?.file?.pageCount.flatMap { $0 < max(1, page) ? nil : $0 }
    }

    /// `p. 61 of 113` or `61/113` for a book that has been started, else `113 pp.`
    func extent(savedPage: Int?, isShort: Bool = false) -> StyledText {
        switch content {
        case .book:
            let count: Int? = pageCount(reaching: savedPage ?? 1)
            guard let savedPage else { return StyledText(count.map { $0 == 1 ? "1 p." : "\($0) pp." } ?? "", .dim) }
            if let count, isShort { return StyledText("\(savedPage)/\(count)", .cyan) }
            return StyledText("p. \(savedPage)" + (count.map { " of \($0)" } ?? ""), .cyan)
        case .song(let song): return StyledText(song.duration?.asClock ?? "", .dim)
        case .video(let video): return StyledText(video.published?.day ?? "", .dim)
        case .station: return StyledText()
        }
    }
}

import Model
import ShelfApp
import Terminal
import TextTools

/// Drawing the reader.
extension Reader {
    var visibleLines: [StyledText] {
        let overlay: Overlay = overlay
        if selecting?.labelsWords == true && !overlay.labels.isEmpty { return linesWithLabelRows(overlay) }
        return view.lines.map {
            view.flow.layout.paint($0, focus: cursor?.extent ?? match, shift: shift, overlay: overlay)
        }
    }

    func draw() throws {
        if let hints = markingHints { return try draw(with: hints) }
        let notice = typedNumber.map { "Go to page \($0), with g or Enter" } ?? message ?? cursor.map(preview)
        let spot = spot
        let label = navigation.printedPages.last { ($0.page, $0.block) <= spot }?.label ?? page?.label
        let status = StatusLine(
            title: book.item.title, chapter: chapters.last { $0.start <= spot }?.title, page: pageNumber,
            pageCount: pages.count, printed: label?.asLabel(ofPage: pageNumber),
            isMarked: isMarked, offersToFinish: offersToFinish, notice: notice ?? playing.remark?.text,
            playing: playing.line)
        let (left, right) = status.parts(columns: screen.size.columns, layout: view.flow.layout)
        try screen.draw(visibleLines, left: left, right: right)
    }
}

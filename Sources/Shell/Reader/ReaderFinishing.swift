import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Finishing the book from within the reader.
extension Reader {
    var offersToFinish: Bool { !isFinished && !book.isPeek && (pageNumber == pages.count || view.showsEnd) }

    /// To follow a message that there is no more to read.
    var finishingOffer: String { offersToFinish ? " F marks it as finished." : "" }

    func finish() throws {
        var question: String = "Finish the book: Enter, or a rating from 0 to 5 first. "
        while let answer = try screen.ask(
            screen.size.columns < 64 ? "Finish. Rating 0-5? " : question, under: { visibleLines })
        {
            do {
                let finished: FinishedBook = try session.finishing.finish(
                    book: book.item.id, rating: answer.trimmed.nonEmpty)
                isFinished = true
                message = "Finished." + (finished.next.map { " Next in \($0.seriesName): \($0.title)" } ?? "")
                return
            } catch let failure as Failure where failure.kind == .invalid {
                question = "A rating is from 0 to 5. Enter alone gives none. "
            }
        }
    }
}

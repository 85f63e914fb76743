import Model
import Support
import TextTools

extension FinishedBook {
    package var json: JSON { item.json().adding(["next": next?.json() ?? .null]) }
}

extension ReadingRecord {
    var json: JSON {
        let months: [JSON] = months.map {
            [
                "month": JSON("\($0.year.zeroPadded(to: 4))-\($0.number.zeroPadded(to: 2))"), "books": JSON($0.books),
                "pages": JSON($0.pages),
            ]
        }
        return ["books": JSON(bookCount), "undated": JSON(undatedCount), "months": .array(months)]
    }
}

extension BeforeFinishing {
    package var json: JSON { ["status": JSON(status), "finished": JSON(finished), "tags": JSON(droppedTags)] }
}

import LibraryStore
import Model
import Support

extension Range<Int> {
    /// The part of each section that falls among these entries of a listing, for the sections that have any.
    func cut<Run>(from sections: [Run], ids: (Run) -> [Int]) -> [(section: Run, range: Range<Int>)] {
        var start: Int = 0
        var cuts: [(section: Run, range: Range<Int>)] = []
        for section in sections {
            guard start < upperBound else { break }
            let all: Range<Int> = ids(section).indices
            let range: Range<Int> = (lowerBound - start..<upperBound - start).clamped(to: all)
            if !range.isEmpty { cuts.append((section, range)) }
            start += all.count
        }
        return cuts
    }
}

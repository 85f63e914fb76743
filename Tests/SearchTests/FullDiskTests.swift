import Support
import TestSupport
import Testing

private let smallDisk: String = "mkdir disk && unshare -rm sh -ec 'mount -t tmpfs -o size=8m none disk"

@Test(.enabled("It needs a mount of its own.") { try ShelfProgram().inScratch(smallDisk + "'").status == 0 })
func indexingStopsWithRoomToSpareAndCarriesOn() throws {
    let shelf = try ShelfProgram()
    let pages = (1...900).map { page in "leaf " + (1...300).map { "w\(page)x\($0)" }.joined(separator: " ") }
    try shelf.writePDF("a.pdf", title: "Leaves", pages: pages)
    let run = "\(Project.executable) --library disk/library --json"
    let result = try shelf.inScratch(
        """
        \(smallDisk)
        \(run) import a.pdf || true
        head -c 500000 /dev/zero > disk/other
        \(run) search leaf
        mount -o remount,size=64m disk
        \(run) index'
        """)
    let replies = result.objects
    try #require(result.status == 0 && replies.count == 3, "\(result.errors)")
    let kept = try #require(replies[0]["indexed"].int)
    #expect(replies[0]["problems"].each("message").contains { $0.contains("the disk is nearly full") })
    #expect(kept > 0 && replies[1]["total"].int == kept && replies[2]["pages"].int == 900 - kept)
}

extension ShelfProgram {
    fileprivate func inScratch(_ line: String) throws -> Result { try sh("cd \(library.parent) && " + line) }
}

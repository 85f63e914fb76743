import Testing

@testable import Listening

@Test func anEmptyCommentDoesNotHideTheNextOfItsName() {
    var bytes: [UInt8] = []
    for comment in ["ARTIST=", "ARTIST=Ana", "TITLE="] { bytes += [UInt8(comment.count), 0, 0, 0] + comment.utf8 }
    #expect(EmbeddedTags.comments(in: bytes) == ["artist": "Ana"])
}

"""What the pinyin dictionary lacks: which reading goes with which part of speech, and neutral tones."""

# A word's spellings, and then each reading with its POS tags. Readings found only in compounds are left out.
_TABLE = """
得 de:u děi:vu,v dé:v
地 de:u dì:n
过,過 guò:v,n,d guo:u
了 le:u,y liǎo:v
着,著 zhe:u zháo:v
长,長 cháng:a,n zhǎng:v,k
还,還 hái:d huán:v
只 zhǐ:d zhī:q
行 xíng:a,v háng:n,q
空 kōng:a,d kòng:n,v
干 gàn:v gān:a,d
种,種 zhǒng:q,n zhòng:v
数,數 shù:n,m shǔ:v
教 jiāo:v jiào:n
重 zhòng:a,v chóng:d,q
假 jiǎ:a jià:n
都 dōu:d dū:n
为,為 wèi:p wéi:v,p
当,當 dāng:v,p dàng:v
倒 dǎo:v dào:v,d
调,調 diào:v,n tiáo:v
转,轉 zhuǎn:v zhuàn:v,q
传,傳 chuán:v zhuàn:n
差 chà:a,v chāi:n chā:n
背 bèi:n,v,a bēi:v
分 fēn:v,q,n fèn:n
难,難 nán:a,v nàn:n
量 liàng:n liáng:v
觉,覺 jiào:n jué:v
朝 cháo:p,v,n zhāo:t
曾 céng:d zēng:nr
单,單 dān:n,a,b,d shàn:nr
乐,樂 lè:v,a yuè:n,nr
处,處 chù:n,q chǔ:v
盛 shèng:a,nr chéng:v
弹,彈 tán:v dàn:n
藏 cáng:v zàng:j,n
曲 qǔ:n,q qū:a,nr
称,稱 chēng:v chèn:a
冲 chōng:v chòng:p,a
场,場 chǎng:n,q cháng:q
担,擔 dān:v dàn:q,n
钉,釘 dīng:n,v dìng:v
缝,縫 féng:v fèng:n
划 huá:v huà:v
夹,夾 jiā:v,n jiá:b
间,間 jiān:q,f,n jiàn:v
将,將 jiāng:d,p,v jiàng:n
降 jiàng:v xiáng:v
角 jiǎo:n,q jué:n
结,結 jié:v,n jiē:v
尽,盡 jìn:v,d jǐn:d,p
卷 juǎn:v,q,n juàn:n,q
卡 kǎ:n,q,v qiǎ:v
落 luò:v là:v
闷,悶 mèn:a mēn:a,v
磨 mó:v mò:n,v
铺,鋪 pū:v pù:n
切 qiē:v qiè:d
散 sàn:v sǎn:a,v
扇 shàn:q,n shān:v
挑 tiāo:v tiǎo:v
吐 tǔ:v tù:v
系 xì:n,v jì:v
应,應 yīng:vu,v yìng:v
载,載 zài:v zǎi:q,v
涨,漲 zhǎng:v zhàng:v
折 zhé:v,n,q shé:v
挣,掙 zhèng:v zhēng:v
中 zhōng:f,n,a,b,j zhòng:v
钻,鑽 zuān:v zuàn:n,v
炸 zhà:v zhá:v
晕,暈 yūn:v,a yùn:v
待 dài:v,p dāi:v
薄 báo:a bó:a
露 lù:v,n lòu:v
地道 dìdao:a dìdào:n
大意 dàyi:a dàyì:n
东西,東西 dōngxi:n dōngxī:f,s
同行 tóngháng:n tóngxíng:v
朝阳,朝陽 cháoyáng:ns,v,a zhāoyáng:n
便宜 piányi:a,n,v biànyí:d
好吃 hǎochī:a hàochī:v
多少 duōshao:r,m duōshǎo:d,n
地方 dìfang:n dìfāng:b
精神 jīngshén:n jīngshen:a
个,個 ge:q
查 chá:v zhā:nr
谁,誰 shéi:r
"""
_NEUTRAL_ENDINGS = """
爱人 爸爸 包子 本事 部分 称呼 窗户 聪明 凑合 答应 打扮 打听 大夫 耽误 道理 弟弟 点心 豆腐 耳朵
风筝 哥哥 告诉 功夫 工夫 姑娘 故事 关系 规矩 还是 含糊 合同 和气 核桃 糊涂 活泼 记得 记性 家伙
见识 讲究 姐姐 街坊 结实 舅舅 觉得 客气 口袋 困难 姥姥 力气 厉害 粮食 凉快 路上 萝卜 妈妈 麻烦
马虎 买卖 没关系 眉毛 妹妹 明白 名字 蘑菇 奶奶 脑袋 暖和 朋友 脾气 漂亮 葡萄 亲戚 清楚 热闹 认得
认识 商量 生意 师傅 时候 到时候 小时候 有时候 事情 收拾 叔叔 舒服 太太 头发 晚上 尾巴 委屈 喜欢 先生
消息 笑话 谢谢 心思 星星 行李 休息 学生 学问 眼睛 钥匙 要是 爷爷 衣服 意思 不好意思 有意思 月亮 在乎
早上 丈夫 招呼 知识 主意
"""
NEUTRAL_ENDINGS = frozenset(_NEUTRAL_ENDINGS.split())
"""Common words whose last syllable has the neutral tone, which the dictionary seldom shows."""
_FULL_ER = "女儿 婴儿 幼儿 孤儿 胎儿 健儿 男儿 少儿 宠儿 患儿 育儿 侄儿 孙儿 新生儿 混血儿 幸运儿"
FULL_ER = frozenset(_FULL_ER.split())
"""The words in which a final 儿 is a syllable of its own."""
IN_COMPOUNDS = frozenset("长長行重调調传傳乐樂弹彈藏朝曲")
"""The characters whose readings are all common in compounds, so that an unlisted word may have any."""
_OTHER_TAG_SETS = {
    "n": "NOUN NN",
    "nr": "PROPN NR",
    "v": "VERB VV",
    "a": "ADJ VA JJ",
    "d": "ADV AD",
    "p": "ADP P",
    "q": "M",
    "u": "PART AS DEV DER",
    "y": "SP",
}
_PLAIN_POS = {name: pos for pos, names in _OTHER_TAG_SETS.items() for name in names.split()}


def _read_table() -> dict[str, dict[str, list[str]]]:
    words: dict[str, dict[str, list[str]]] = {}
    for spellings, *cells in map(str.split, _TABLE.strip().splitlines()):
        readings = {reading: tags.split(",") for reading, tags in (cell.split(":") for cell in cells)}
        words |= dict.fromkeys(spellings.split(","), readings)
    return words


_READINGS = _read_table()


def readings_of(form: str, pos: str = "") -> list[str]:
    """The readings that a listed word may have with this POS. None for any other word."""
    readings, pos = _READINGS.get(form, {}), _PLAIN_POS.get(pos, pos)
    # A tag such as vq is a kind of v.
    for tag in (pos, pos[:1]):
        if fitting := [reading for reading, tags in readings.items() if tag in tags]:
            return fitting
    return list(readings)

<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>Hualun</name>
    <message>
      <source> (read-only)</source>
      <translation>（只读）</translation>
    </message>
    <message>
      <source>% of corpus</source>
      <translation>占语料 %</translation>
    </message>
    <message>
      <source>% of lexicon</source>
      <translation>占词典 %</translation>
    </message>
    <message>
      <source>%mor does not match the words at these lines, which came in untagged: {lines}</source>
      <translation>以下各行的 %mor 与词不对应，导入时未带标记：{lines}</translation>
    </message>
    <message>
      <source>&amp; or |</source>
      <translation>&amp; 或 |</translation>
    </message>
    <message>
      <source>&amp;Add files…</source>
      <translation>添加文件(&amp;A)…</translation>
    </message>
    <message>
      <source>&amp;Bank</source>
      <translation>列表(&amp;B)</translation>
    </message>
    <message>
      <source>&amp;Dialog</source>
      <translation>对话(&amp;D)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Folder…</source>
      <translation>文件夹(&amp;F)…</translation>
    </message>
    <message>
      <source>&amp;Go</source>
      <translation>页面(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Inspector</source>
      <translation>分析(&amp;I)</translation>
    </message>
    <message>
      <source>&amp;Layers</source>
      <translation>标注层(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Lexicon</source>
      <translation>词典(&amp;L)</translation>
    </message>
    <message>
      <source>&amp;Move</source>
      <translation>光标(&amp;M)</translation>
    </message>
    <message>
      <source>&amp;Overview</source>
      <translation>概览(&amp;O)</translation>
    </message>
    <message>
      <source>&amp;Phrases</source>
      <translation>短语(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Progress</source>
      <translation>进展(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Remove</source>
      <translation>移除(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Retag</source>
      <translation>重标(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Review</source>
      <translation>审校(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Runs</source>
      <translation>训练记录(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Search</source>
      <translation>检索(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Select</source>
      <translation>选区(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Senses</source>
      <translation>义项(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Skip bad lines</source>
      <translation>跳过出错的行(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Tags</source>
      <translation>标记(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Team</source>
      <translation>团队(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Text</source>
      <translation>文本(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;Tree</source>
      <translation>句法树(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>偏好(&amp;V)</translation>
    </message>
    <message>
      <source>(deleted)</source>
      <translation>（已删除）</translation>
    </message>
    <message>
      <source>(end)</source>
      <translation>（结尾）</translation>
    </message>
    <message>
      <source>(imported)</source>
      <translation>（导入）</translation>
    </message>
    <message>
      <source>(merged into {heir})</source>
      <translation>（已并入 {heir}）</translation>
    </message>
    <message>
      <source>(no longer there)</source>
      <translation>（已不存在）</translation>
    </message>
    <message>
      <source>(no tree)</source>
      <translation>（无句法树）</translation>
    </message>
    <message>
      <source>(none)</source>
      <translation>（无）</translation>
    </message>
    <message>
      <source>(not confirmed)</source>
      <translation>（未确认）</translation>
    </message>
    <message>
      <source>(not in this file)</source>
      <translation>（此文件中没有）</translation>
    </message>
    <message>
      <source>(nothing here)</source>
      <translation>（此处没有）</translation>
    </message>
    <message>
      <source>(start)</source>
      <translation>（开头）</translation>
    </message>
    <message>
      <source>, </source>
      <translation>，</translation>
    </message>
    <message>
      <source>, {probability:.0%} likely</source>
      <translation>，概率 {probability:.0%}</translation>
    </message>
    <message>
      <source>26 POS tags and 37 semantic classes</source>
      <translation>26 个词性标记和 37 个语义类</translation>
    </message>
    <message>
      <source>31 POS tags and the phrase labels</source>
      <translation>31 个词性标记，以及短语标记</translation>
    </message>
    <message>
      <source>; </source>
      <translation>；</translation>
    </message>
    <message>
      <source>; mean and standard deviation of {splits} splits</source>
      <translation>；取 {splits} 次划分的均值和标准差</translation>
    </message>
    <message>
      <source>= or !=</source>
      <translation>“=”或“!=”</translation>
    </message>
    <message>
      <source>@ or a label marks a single word, not a group of words.</source>
      <translation>@ 和标号只能标一个词，不能标一组词。</translation>
    </message>
    <message>
      <source>A bound character that is used like a noun.</source>
      <translation>用法像名词的不成词语素。</translation>
    </message>
    <message>
      <source>A bound character that is used like a verb.</source>
      <translation>用法像动词的不成词语素。</translation>
    </message>
    <message>
      <source>A bound character that is used like an adjective.</source>
      <translation>用法像形容词的不成词语素。</translation>
    </message>
    <message>
      <source>A bound form that stands after a noun or a list.</source>
      <translation>用在名词或列举项之后的黏着成分。</translation>
    </message>
    <message>
      <source>A bound form that stands after a stem.</source>
      <translation>用在词根之后的黏着成分。</translation>
    </message>
    <message>
      <source>A bound form that stands before a numeral or a surname.</source>
      <translation>用在数词或姓氏之前的黏着成分。</translation>
    </message>
    <message>
      <source>A bound form that stands before a stem.</source>
      <translation>用在词根之前的黏着成分。</translation>
    </message>
    <message>
      <source>A call or exclamation that stands outside the clause.</source>
      <translation>独立于小句之外的呼唤或感叹。</translation>
    </message>
    <message>
      <source>A character with no meaning of its own.</source>
      <translation>本身没有意义的字。</translation>
    </message>
    <message>
      <source>A city, building, room or institution where someone can be.</source>
      <translation>人可以身处其中的城市、建筑、房间或机构。</translation>
    </message>
    <message>
      <source>A clock time or a part of a day, with its date if that stands directly before it.</source>
      <translation>钟点或一天中的时段；紧挨在前面的日期一并标入。</translation>
    </message>
    <message>
      <source>A comparison takes two or more different files.</source>
      <translation>比较需要至少两个不同的文件。</translation>
    </message>
    <message>
      <source>A conflict has two sides: 0 is the project and 1 the hand-out.</source>
      <translation>冲突只有两方：0 为项目，1 为分发包。</translation>
    </message>
    <message>
      <source>A copy of the starter: 160 model-written dialogs.</source>
      <translation>示例项目的副本：160 段由模型编写的对话。</translation>
    </message>
    <message>
      <source>A count or a digit, exact or rough.</source>
      <translation>确切或约略的数量，或单个数字。</translation>
    </message>
    <message>
      <source>A date, a clock time or another phrase that says when.</source>
      <translation>日期、钟点，或其他表示时间的短语。</translation>
    </message>
    <message>
      <source>A day, or a longer stretch of the calendar.</source>
      <translation>某一天，或日历上更长的一段。</translation>
    </message>
    <message>
      <source>A day, week, month or year as a place in the calendar.</source>
      <translation>日历上的某一天、某一周、某一月或某一年。</translation>
    </message>
    <message>
      <source>A dialog needs a title.</source>
      <translation>对话须有标题。</translation>
    </message>
    <message>
      <source>A digit or a name labels the turn, Enter confirms it, and Backspace removes the label.</source>
      <translation>按数字或输入名称给话轮加标签，Enter 确认，Backspace 去掉标签。</translation>
    </message>
    <message>
      <source>A fault in Hualun: {error}. Your edits are saved. The details are in {log}.</source>
      <translation>Hualun 出现故障：{error}。你的编辑已保存。详情见 {log}。</translation>
    </message>
    <message>
      <source>A field of each dialog</source>
      <translation>每段对话一个字段</translation>
    </message>
    <message>
      <source>A field of each speaker</source>
      <translation>每位说话人一个字段</translation>
    </message>
    <message>
      <source>A fixed conversational formula that is used as a whole.</source>
      <translation>作为整体使用的固定会话套语。</translation>
    </message>
    <message>
      <source>A fixed everyday expression that is looser than an idiom.</source>
      <translation>日常使用的固定说法，结构比成语松散。</translation>
    </message>
    <message>
      <source>A fixed literary expression, usually of four characters.</source>
      <translation>书面色彩的固定说法，多为四个字。</translation>
    </message>
    <message>
      <source>A group may start only with (, (?:, (?=, (?!, (?&lt;=, (?&lt;! or (?i.</source>
      <translation>分组只能以 (、(?:、(?=、(?!、(?&lt;=、(?&lt;! 或 (?i 开头。</translation>
    </message>
    <message>
      <source>A hesitation, reaction or noise that adds no content.</source>
      <translation>不增添内容的犹豫、反应或声响。</translation>
    </message>
    <message>
      <source>A label on each turn</source>
      <translation>每个话轮一个标签</translation>
    </message>
    <message>
      <source>A labelled word cannot be repeated.</source>
      <translation>带标号的词不能重复。</translation>
    </message>
    <message>
      <source>A layer holds what senses do not: dialog acts, translations, time expressions, glosses, or a speaker's age. Ctrl+N adds one.</source>
      <translation>标注层记录义项以外的内容：对话行为、译文、时间表达、注释或说话人的年龄。按 Ctrl+N 添加。</translation>
    </message>
    <message>
      <source>A layer's kind cannot be changed.</source>
      <translation>标注层的类型不能更改。</translation>
    </message>
    <message>
      <source>A layer's kind is one of {kinds}.</source>
      <translation>标注层的类型只能是 {kinds} 之一。</translation>
    </message>
    <message>
      <source>A length of time with a unit.</source>
      <translation>带单位的时间长度。</translation>
    </message>
    <message>
      <source>A manager cannot step down alone. Ask another manager.</source>
      <translation>管理员不能自行卸任。请联系另一位管理员。</translation>
    </message>
    <message>
      <source>A meaningful character that is not a word and fits no narrower morpheme tag.</source>
      <translation>有意义但不成词，又不属于更具体的语素类别的字。</translation>
    </message>
    <message>
      <source>A measure word that counts or numbers anything but time.</source>
      <translation>给时间以外的事物计数或编号的量词。</translation>
    </message>
    <message>
      <source>A model that has not seen this turn gives {new} {rival:.0%}, and {old} {own:.0%}.</source>
      <translation>未见过此话轮的模型认为 {new} 的概率为 {rival:.0%}，{old} 为 {own:.0%}。</translation>
    </message>
    <message>
      <source>A named stretch of the day.</source>
      <translation>一天之中有名称的一段时间。</translation>
    </message>
    <message>
      <source>A noun or pronoun with its modifiers, a list of nouns, or a 的 phrase that stands for a noun.</source>
      <translation>名词或代词连同其修饰语、并列的名词，或相当于名词的“的”字短语。</translation>
    </message>
    <message>
      <source>A number, exact or rough, or a fixed expression of quantity.</source>
      <translation>确切或约略的数目，或表示数量的固定说法。</translation>
    </message>
    <message>
      <source>A number, exact or rough.</source>
      <translation>确切或约略的数目。</translation>
    </message>
    <message>
      <source>A numeral or demonstrative with a measure word, or a number of several words.</source>
      <translation>数词或指示词加量词，或由几个词组成的数目。</translation>
    </message>
    <message>
      <source>A password cannot be empty.</source>
      <translation>密码不能为空。</translation>
    </message>
    <message>
      <source>A person or group, by pronoun, name, title or relationship.</source>
      <translation>用代词、姓名、头衔或关系指称的人或群体。</translation>
    </message>
    <message>
      <source>A phrase that says where and ends in a localizer or a place word.</source>
      <translation>表示地点、以方位词或处所词结尾的短语。</translation>
    </message>
    <message>
      <source>A preposition with its object.</source>
      <translation>介词连同其宾语。</translation>
    </message>
    <message>
      <source>A pretrained Chinese encoder makes suggestions better. It is a download of {size} MB from {server}, and runs on this computer: your texts stay here.</source>
      <translation>预训练的中文编码器能让建议更准。需从 {server} 下载 {size} MB；它在本机运行，你的文本不会外传。</translation>
    </message>
    <message>
      <source>A project cannot be its own reference.</source>
      <translation>项目不能以自身为参考项目。</translation>
    </message>
    <message>
      <source>A project cannot be merged into itself.</source>
      <translation>项目不能与自身合并。</translation>
    </message>
    <message>
      <source>A project needs PostgreSQL 13 or newer, and a database in UTF8.</source>
      <translation>项目需要 PostgreSQL 13 或更新版本，且数据库编码为 UTF8。</translation>
    </message>
    <message>
      <source>A project on a server is backed up there, or by saving a copy.</source>
      <translation>服务器上的项目请在服务器上备份，或保存一份副本。</translation>
    </message>
    <message>
      <source>A project on a server needs the extra postgres: pip install 'hualun[postgres]'</source>
      <translation>服务器上的项目需要附加组件 postgres：pip install 'hualun[postgres]'</translation>
    </message>
    <message>
      <source>A quality or state that can be a predicate, also as a one-word answer.</source>
      <translation>表示性质或状态，能作谓语，也可单独用来回答。</translation>
    </message>
    <message>
      <source>A quality that can be a predicate and takes 很.</source>
      <translation>表示性质，能作谓语，能受“很”修饰。</translation>
    </message>
    <message>
      <source>A query can be at most {n:,} characters long.</source>
      <translation>检索式最长 {n:,} 个字符。</translation>
    </message>
    <message>
      <source>A query can be nested at most {n} deep.</source>
      <translation>检索式最多嵌套 {n} 层。</translation>
    </message>
    <message>
      <source>A query can hold at most {n} regular expressions.</source>
      <translation>检索式最多包含 {n} 个正则表达式。</translation>
    </message>
    <message>
      <source>A query can name only one phrase label, or else the turn.</source>
      <translation>检索式只能指定一个短语标记，或指定话轮。</translation>
    </message>
    <message>
      <source>A reference is a file. Make one with `hualun copy`.</source>
      <translation>参考项目必须是文件。可用 `hualun copy` 生成。</translation>
    </message>
    <message>
      <source>A repetition is written {2}, {0,2} or {2,}, the smaller number first.</source>
      <translation>重复次数应写作 {2}、{0,2} 或 {2,}，较小的数在前。</translation>
    </message>
    <message>
      <source>A role is reader, annotator or manager.</source>
      <translation>角色只能是 reader（只读成员）、annotator（标注员）或 manager（管理员）。</translation>
    </message>
    <message>
      <source>A sense needs a POS.</source>
      <translation>义项须有词性。</translation>
    </message>
    <message>
      <source>A sense needs a word and a POS.</source>
      <translation>义项须有词形和词性。</translation>
    </message>
    <message>
      <source>A sentence with its final punctuation or a spoken turn of several loose parts.</source>
      <translation>带句末标点的句子，或由几个松散部分组成的口语话轮。</translation>
    </message>
    <message>
      <source>A server keeps its own backups. Save a copy makes one in a file.</source>
      <translation>服务器上的项目由服务器备份。“保存副本”可以把它存成文件。</translation>
    </message>
    <message>
      <source>A server's address looks like postgresql://user@host/project. Inside a name or password, write @ as %40, / as %2F and ? as %3F.</source>
      <translation>服务器地址形如 postgresql://用户@主机/项目。名称或密码中的 @ 写作 %40，/ 写作 %2F，? 写作 %3F。</translation>
    </message>
    <message>
      <source>A set with no tags cannot be locked.</source>
      <translation>空的标记集不能锁定。</translation>
    </message>
    <message>
      <source>A shortened form of a longer name or phrase.</source>
      <translation>较长的名称或短语的缩略形式。</translation>
    </message>
    <message>
      <source>A sound that is not speech, written in angle brackets.</source>
      <translation>不是言语的声音，写在尖括号里。</translation>
    </message>
    <message>
      <source>A span cannot run from {start} to {end} in a turn of {length} characters.</source>
      <translation>话轮只有 {length} 个字，片段不能从 {start} 到 {end}。</translation>
    </message>
    <message>
      <source>A subject or topic with its predicate, or a predicate with a conjunction or modal particle.</source>
      <translation>主语或话题连同其谓语，或带连词、语气词的谓语。</translation>
    </message>
    <message>
      <source>A surname or given name; a title or prefix beside it is a separate word.</source>
      <translation>姓或名；旁边的称谓或前缀另算一个词。</translation>
    </message>
    <message>
      <source>A test needs at least two {needs}; the project has {count}.</source>
      <translation>{needs}不足：测试至少需要 2 个，项目中只有 {count} 个。</translation>
    </message>
    <message>
      <source>A text on each turn</source>
      <translation>每个话轮一段文本</translation>
    </message>
    <message>
      <source>A text on each word</source>
      <translation>每个词一段文本</translation>
    </message>
    <message>
      <source>A time cannot lie before the start of the recording.</source>
      <translation>时间不能早于录音的开头。</translation>
    </message>
    <message>
      <source>A time that comes round again.</source>
      <translation>反复出现的时间。</translation>
    </message>
    <message>
      <source>A trial never changes the corpus.</source>
      <translation>试验不会改动语料。</translation>
    </message>
    <message>
      <source>A turn a line: raw, segmented or tagged.</source>
      <translation>每行一个话轮：生文本、已分词或已标注的文本均可。</translation>
    </message>
    <message>
      <source>A turn can be at most {most:,} characters long.</source>
      <translation>话轮最长 {most:,} 个字符。</translation>
    </message>
    <message>
      <source>A turn can be split only between two of its words.</source>
      <translation>话轮只能在两个词之间拆分。</translation>
    </message>
    <message>
      <source>A turn must start before it ends.</source>
      <translation>话轮的开始必须早于结束。</translation>
    </message>
    <message>
      <source>A turn needs some text.</source>
      <translation>话轮不能没有文本。</translation>
    </message>
    <message>
      <source>A turn needs some text. To remove it, delete the turn.</source>
      <translation>话轮不能没有文本。如不需要，请删除该话轮。</translation>
    </message>
    <message>
      <source>A user's name has 1 to 63 bytes, and no space at either end.</source>
      <translation>用户名须为 1 至 63 字节，且首尾不能有空格。</translation>
    </message>
    <message>
      <source>A verb with its objects, complements or adverbials, or several verbs in series.</source>
      <translation>动词连同其宾语、补语或状语，或连用的几个动词。</translation>
    </message>
    <message>
      <source>A vivid description that takes neither 很 nor 不.</source>
      <translation>生动的描写，不受“很”或“不”修饰。</translation>
    </message>
    <message>
      <source>A window is written -3 3 or 1 2, the smaller number first.</source>
      <translation>跨距写作 -3 3 或 1 2，较小的数在前。</translation>
    </message>
    <message>
      <source>A word a line</source>
      <translation>每行一词</translation>
    </message>
    <message>
      <source>A word that builds a time on the clock; the digits are number.</source>
      <translation>构成钟点的词；其中的数字归入 number。</translation>
    </message>
    <message>
      <source>A word, or a test such as pos="v"</source>
      <translation>一个词，或 pos="v" 这样的条件</translation>
    </message>
    <message>
      <source>A workbook cannot hold so many rows. Save them as CSV.</source>
      <translation>工作簿容纳不了这么多行。请存为 CSV。</translation>
    </message>
    <message>
      <source>About Hualun</source>
      <translation>关于 Hualun</translation>
    </message>
    <message>
      <source>Accepts a proposal or confirms what was said.</source>
      <translation>接受提议，或确认对方所说的话。</translation>
    </message>
    <message>
      <source>Activation panel</source>
      <translation>激活值面板</translation>
    </message>
    <message>
      <source>Activations</source>
      <translation>激活值</translation>
    </message>
    <message>
      <source>Activations appear once a model has been trained on some confirmed words.</source>
      <translation>用已确认的词训练出模型后，这里会显示激活值。</translation>
    </message>
    <message>
      <source>Activations are hidden in blind mode.</source>
      <translation>盲标模式下不显示激活值。</translation>
    </message>
    <message>
      <source>Add a layer…</source>
      <translation>添加标注层…</translation>
    </message>
    <message>
      <source>Add a ready-made set…</source>
      <translation>添加预置标记集…</translation>
    </message>
    <message>
      <source>Add a sense to this entry…</source>
      <translation>为此词条添加义项…</translation>
    </message>
    <message>
      <source>Add a tag…</source>
      <translation>添加标记…</translation>
    </message>
    <message>
      <source>Add an entry…</source>
      <translation>添加词条…</translation>
    </message>
    <message>
      <source>Add dialogs</source>
      <translation>添加对话</translation>
    </message>
    <message>
      <source>Add ready-made tag sets</source>
      <translation>添加预置标记集</translation>
    </message>
    <message>
      <source>Add the layer {name}</source>
      <translation>添加标注层 {name}</translation>
    </message>
    <message>
      <source>Add the reference's tag sets</source>
      <translation>添加参考项目的标记集</translation>
    </message>
    <message>
      <source>Add the tags that the project lacks from</source>
      <translation>从预置标记集补入项目缺少的标记</translation>
    </message>
    <message>
      <source>Add the {kind} {name}</source>
      <translation>添加{kind} {name}</translation>
    </message>
    <message>
      <source>Add {name} to the locked set</source>
      <translation>把 {name} 加入已锁定的标记集</translation>
    </message>
    <message>
      <source>Add {sense}</source>
      <translation>添加 {sense}</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>Add…</source>
      <translation>添加…</translation>
    </message>
    <message>
      <source>After</source>
      <translation>下文</translation>
    </message>
    <message>
      <source>Agree %</source>
      <translation>一致率 %</translation>
    </message>
    <message>
      <source>Agreement</source>
      <translation>一致性</translation>
    </message>
    <message>
      <source>Agrees to a suggestion or a request.</source>
      <translation>同意提议或请求。</translation>
    </message>
    <message>
      <source>All commands…</source>
      <translation>全部命令…</translation>
    </message>
    <message>
      <source>All is confirmed in {layer}.</source>
      <translation>{layer} 已全部确认。</translation>
    </message>
    <message>
      <source>All senses</source>
      <translation>全部义项</translation>
    </message>
    <message>
      <source>All tags…</source>
      <translation>全部标记…</translation>
    </message>
    <message>
      <source>All turns</source>
      <translation>全部话轮</translation>
    </message>
    <message>
      <source>All your dialogs are finished.</source>
      <translation>分配给你的对话都已完成。</translation>
    </message>
    <message>
      <source>All, in order</source>
      <translation>全部，按顺序</translation>
    </message>
    <message>
      <source>Alone, the networks choose {own}. Fused, they choose {fused}.</source>
      <translation>两个网络各自选择 {own}，融合后选择 {fused}。</translation>
    </message>
    <message>
      <source>Also in {places}, removing the tags there</source>
      <translation>连同 {places}的地方（清除其标记）</translation>
    </message>
    <message>
      <source>Also reads a pretrained Chinese BERT. The best suggestions for Chinese.</source>
      <translation>另外读取预训练的中文 BERT。对中文的建议最准。</translation>
    </message>
    <message>
      <source>Also {n:,} that are probably right</source>
      <translation>另有 {n:,} 处多半没错</translation>
    </message>
    <message>
      <source>Ambiguous</source>
      <translation>有歧义</translation>
    </message>
    <message>
      <source>An action that no narrower class covers.</source>
      <translation>无法归入更具体的类别的动作。</translation>
    </message>
    <message>
      <source>An action, event or relation, including modals and 是.</source>
      <translation>表示动作、事件或关系，包括能愿动词和“是”。</translation>
    </message>
    <message>
      <source>An action, event or state that is not a modal, directional or linking verb.</source>
      <translation>表示动作、事件或状态，能愿动词、趋向动词和系动词除外。</translation>
    </message>
    <message>
      <source>An adjective with its adverbials or complements.</source>
      <translation>形容词连同其状语或补语。</translation>
    </message>
    <message>
      <source>An annotator needs a name.</source>
      <translation>标注员须有姓名。</translation>
    </message>
    <message>
      <source>An entry needs a word.</source>
      <translation>词条须有词形。</translation>
    </message>
    <message>
      <source>An interrogative word, also where it means any or some.</source>
      <translation>表示疑问的词，包括其任指和虚指用法。</translation>
    </message>
    <message>
      <source>An n-gram has 1 to {n} words, and turns are counted singly.</source>
      <translation>N 元组含 1 至 {n} 个词；话轮只能逐个统计。</translation>
    </message>
    <message>
      <source>An object, a document, money or an unnamed matter.</source>
      <translation>物品、文件、钱款，或未指明的事情。</translation>
    </message>
    <message>
      <source>An occasion that brings people together, or holding or attending one.</source>
      <translation>把人聚到一起的场合，或举办、参加这种场合。</translation>
    </message>
    <message>
      <source>Annotate</source>
      <translation>标注</translation>
    </message>
    <message>
      <source>Annotate page</source>
      <translation>标注页</translation>
    </message>
    <message>
      <source>Annotator</source>
      <translation>标注员</translation>
    </message>
    <message>
      <source>Annotators</source>
      <translation>标注员</translation>
    </message>
    <message>
      <source>Another program has just changed this. Look at it, and try again.</source>
      <translation>另一个程序刚刚改动了此处。请查看后重试。</translation>
    </message>
    <message>
      <source>Another program is installing the encoder. Wait until it has finished.</source>
      <translation>另一个程序正在安装编码器。请等它完成。</translation>
    </message>
    <message>
      <source>Another program is writing to {address}. Try again when it has finished.</source>
      <translation>另一个程序正在写入 {address}。请等它完成后再试。</translation>
    </message>
    <message>
      <source>Another program is writing to {path}. Try again when it has finished.</source>
      <translation>另一个程序正在写入 {path}。请待其完成后重试。</translation>
    </message>
    <message>
      <source>Another project…</source>
      <translation>其他项目…</translation>
    </message>
    <message>
      <source>Another span here…</source>
      <translation>在此另加片段…</translation>
    </message>
    <message>
      <source>Another tagger's output</source>
      <translation>其他标注器的输出</translation>
    </message>
    <message>
      <source>Answers a question, or states or explains something.</source>
      <translation>回答问题，或陈述、解释某事。</translation>
    </message>
    <message>
      <source>Any punctuation mark.</source>
      <translation>任何标点符号。</translation>
    </message>
    <message>
      <source>Any text, or a CQL query</source>
      <translation>任意文本或 CQL 检索式</translation>
    </message>
    <message>
      <source>Apply to the word's other unconfirmed uses…</source>
      <translation>应用到该词其他未确认的用例…</translation>
    </message>
    <message>
      <source>As in the paper, the lexicon covers the open test too, so no word is new.</source>
      <translation>与论文相同，词典也涵盖开放测试，因此没有新词。</translation>
    </message>
    <message>
      <source>As the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Asks for a fact that has not been given.</source>
      <translation>询问尚未给出的信息。</translation>
    </message>
    <message>
      <source>Asks or tells the other to do something.</source>
      <translation>请对方或叫对方做某事。</translation>
    </message>
    <message>
      <source>Asks the other to choose a time, a place or a plan.</source>
      <translation>请对方选定时间、地点或方案。</translation>
    </message>
    <message>
      <source>Assign the selected dialogs…</source>
      <translation>分配所选对话…</translation>
    </message>
    <message>
      <source>Assign {dialogs} to</source>
      <translation>把 {dialogs}分配给</translation>
    </message>
    <message>
      <source>Assign {dialogs} to {who}</source>
      <translation>将 {dialogs}分配给 {who}</translation>
    </message>
    <message>
      <source>Assigned to me</source>
      <translation>分配给我的</translation>
    </message>
    <message>
      <source>Assigned {dialogs} to {who}.</source>
      <translation>已把 {dialogs}分配给 {who}。</translation>
    </message>
    <message>
      <source>Attaches to a word or phrase to mark structure or aspect.</source>
      <translation>附着在词或短语上，标明结构关系或体貌。</translation>
    </message>
    <message>
      <source>Attributive words joined to each other or modified.</source>
      <translation>并列的或受修饰的区别词。</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>BIO chunk columns</source>
      <translation>BIO 语块分列</translation>
    </message>
    <message>
      <source>Back to the real turn</source>
      <translation>回到原话轮</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>上文</translation>
    </message>
    <message>
      <source>Being, being called, having or lacking.</source>
      <translation>表示是、叫作、有或没有。</translation>
    </message>
    <message>
      <source>Between POS tags and semantic classes</source>
      <translation>在词性和语义类间切换</translation>
    </message>
    <message>
      <source>Between the bank and the uses</source>
      <translation>在列表和用例间切换</translation>
    </message>
    <message>
      <source>Between the choices and the counts</source>
      <translation>在选项和统计结果之间切换</translation>
    </message>
    <message>
      <source>Between the chunker and the word segmenter</source>
      <translation>在语块模型和分词器间切换</translation>
    </message>
    <message>
      <source>Between the hits and the counts</source>
      <translation>在检索结果和统计间切换</translation>
    </message>
    <message>
      <source>Between the matrix and the words</source>
      <translation>在矩阵和词表间切换</translation>
    </message>
    <message>
      <source>Between the runs and the settings</source>
      <translation>在训练记录和设置间切换</translation>
    </message>
    <message>
      <source>Between the same POS tags, this is {new} in {places}, and {old} in {same:,}.</source>
      <translation>前后词性相同时，有 {places}标为 {new}，{same:,} 处标为 {old}。</translation>
    </message>
    <message>
      <source>Between the same words, this is {new} in {places}, and {old} in {same:,}.</source>
      <translation>前后词相同时，有 {places}标为 {new}，{same:,} 处标为 {old}。</translation>
    </message>
    <message>
      <source>Between the same words, this is “{new}” in {places}, and “{old}” in {same:,}.</source>
      <translation>前后词相同时，有 {places}切分为“{new}”，{same:,} 处切分为“{old}”。</translation>
    </message>
    <message>
      <source>Between the senses and the uses</source>
      <translation>在义项和用例间切换</translation>
    </message>
    <message>
      <source>Between the tree and the list of turns</source>
      <translation>在句法树和话轮列表间切换</translation>
    </message>
    <message>
      <source>Between the words and the dialog list</source>
      <translation>在正文和对话列表间切换</translation>
    </message>
    <message>
      <source>Blind mode</source>
      <translation>盲标模式</translation>
    </message>
    <message>
      <source>Blind mode: hide suggestions</source>
      <translation>盲标模式：隐藏建议</translation>
    </message>
    <message>
      <source>Bracket text</source>
      <translation>括号文本</translation>
    </message>
    <message>
      <source>Bracketed otherwise elsewhere</source>
      <translation>别处括号不同</translation>
    </message>
    <message>
      <source>Brackets</source>
      <translation>括号标注</translation>
    </message>
    <message>
      <source>Broken down by</source>
      <translation>分组依据</translation>
    </message>
    <message>
      <source>By field or label…</source>
      <translation>按字段或标签…</translation>
    </message>
    <message>
      <source>By frequency</source>
      <translation>按频次</translation>
    </message>
    <message>
      <source>By group (Ctrl+G)</source>
      <translation>按组选 (Ctrl+G)</translation>
    </message>
    <message>
      <source>By left context</source>
      <translation>按上文</translation>
    </message>
    <message>
      <source>By pinyin</source>
      <translation>按拼音</translation>
    </message>
    <message>
      <source>By right context</source>
      <translation>按下文</translation>
    </message>
    <message>
      <source>By tags</source>
      <translation>按标记</translation>
    </message>
    <message>
      <source>By the hit</source>
      <translation>按检索结果</translation>
    </message>
    <message>
      <source>By: {name}</source>
      <translation>按{name}</translation>
    </message>
    <message>
      <source>CC-CEDICT</source>
      <translation>CC-CEDICT</translation>
    </message>
    <message>
      <source>CC-CEDICT has no POS, so it only describes the lexicon's words; to add the other {n:,}, give them a POS with --map x=TAG</source>
      <translation>CC-CEDICT 没有词性，因此只用于描述词典中已有的词；要添加其余 {n:,} 个词，请用 --map x=标记 指定词性</translation>
    </message>
    <message>
      <source>CHAT</source>
      <translation>CHAT</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelling…</source>
      <translation>正在取消…</translation>
    </message>
    <message>
      <source>Chance of {sense}</source>
      <translation>{sense} 的概率</translation>
    </message>
    <message>
      <source>Change the query</source>
      <translation>修改检索式</translation>
    </message>
    <message>
      <source>Change the speaker</source>
      <translation>更改说话人</translation>
    </message>
    <message>
      <source>Change the speaker…</source>
      <translation>更改说话人…</translation>
    </message>
    <message>
      <source>Change the text of {words} in {turns}</source>
      <translation>修改 {turns}中 {words}的文本</translation>
    </message>
    <message>
      <source>Change to {sense}</source>
      <translation>改为 {sense}</translation>
    </message>
    <message>
      <source>Change what is counted</source>
      <translation>更改统计内容</translation>
    </message>
    <message>
      <source>Change your name…</source>
      <translation>更改姓名…</translation>
    </message>
    <message>
      <source>Change {old} to {new}</source>
      <translation>将 {old} 改为 {new}</translation>
    </message>
    <message>
      <source>Changed suggestions</source>
      <translation>改变的建议</translation>
    </message>
    <message>
      <source>Changed {places}. Undo takes them all back.</source>
      <translation>已修改 {places}。撤销可全部恢复。</translation>
    </message>
    <message>
      <source>Changing word boundaries</source>
      <translation>正在修改词边界</translation>
    </message>
    <message>
      <source>Checks what was heard, agreed or assumed.</source>
      <translation>核实听到的、约定的或原以为的内容。</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>中文名</translation>
    </message>
    <message>
      <source>Chinese names of tags under the words</source>
      <translation>在词下显示标记的中文名</translation>
    </message>
    <message>
      <source>Choices</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>Choose a POS, a semantic class or both.</source>
      <translation>请选择词性、语义类，或两者都选。</translation>
    </message>
    <message>
      <source>Choose a cell or a word.</source>
      <translation>请选择一个单元格或一个词。</translation>
    </message>
    <message>
      <source>Choose a sense by its number</source>
      <translation>按编号选择义项</translation>
    </message>
    <message>
      <source>Choose a sense for {form} first.</source>
      <translation>请先为“{form}”选择义项。</translation>
    </message>
    <message>
      <source>Choose another word of the turn to change.</source>
      <translation>请选择话轮中的另一个词来改动。</translation>
    </message>
    <message>
      <source>Choose any sense, or add one…</source>
      <translation>选择任意义项或新增义项…</translation>
    </message>
    <message>
      <source>Choose from all tags…</source>
      <translation>从全部标记中选择…</translation>
    </message>
    <message>
      <source>Choose the reference</source>
      <translation>选择参考项目</translation>
    </message>
    <message>
      <source>Choose the reference…</source>
      <translation>选择参考项目…</translation>
    </message>
    <message>
      <source>Choose two files or more. Save a copy makes one of this project.</source>
      <translation>请选择至少两个文件。“保存副本”可以把本项目存成文件。</translation>
    </message>
    <message>
      <source>Choose with the arrows or the mouse. Esc cancels.</source>
      <translation>用方向键或鼠标选择，Esc 取消。</translation>
    </message>
    <message>
      <source>Chunk inspector</source>
      <translation>语块分析</translation>
    </message>
    <message>
      <source>Chunking</source>
      <translation>语块识别</translation>
    </message>
    <message>
      <source>Chunking (%)</source>
      <translation>语块识别（%）</translation>
    </message>
    <message>
      <source>Chunks</source>
      <translation>语块</translation>
    </message>
    <message>
      <source>Chunks over the words</source>
      <translation>在词上方显示语块</translation>
    </message>
    <message>
      <source>Cilin thesaurus</source>
      <translation>同义词词林</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>语义类</translation>
    </message>
    <message>
      <source>Class of {form}/{pos}</source>
      <translation>{form}/{pos} 的语义类</translation>
    </message>
    <message>
      <source>Clause</source>
      <translation>小句</translation>
    </message>
    <message>
      <source>Clauses tied by condition, cause, contrast, choice or sequence.</source>
      <translation>以条件、因果、转折、选择或承接关系相连的几个小句。</translation>
    </message>
    <message>
      <source>Clear the tree</source>
      <translation>清除句法树</translation>
    </message>
    <message>
      <source>Click here or press F2 for the bracket text.</source>
      <translation>点击此处或按 F2 查看括号文本。</translation>
    </message>
    <message>
      <source>Click the POS of {form}, and then its class.</source>
      <translation>请先点击“{form}”的词性，再点击语义类。</translation>
    </message>
    <message>
      <source>Click the POS of {form}.</source>
      <translation>请点击“{form}”的词性。</translation>
    </message>
    <message>
      <source>Click what a column is read as, or press Enter on it, to change that</source>
      <translation>单击某列的“读作”，或在该列上按 Enter，即可更改</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Closes a clause and gives it a mood.</source>
      <translation>用在小句末尾，表示语气。</translation>
    </message>
    <message>
      <source>Closes a clause or a topic and gives it a mood.</source>
      <translation>用在小句或话题末尾，表示语气。</translation>
    </message>
    <message>
      <source>Closes the call.</source>
      <translation>结束通话。</translation>
    </message>
    <message>
      <source>CoNLL-U</source>
      <translation>CoNLL-U</translation>
    </message>
    <message>
      <source>Cohen's κ</source>
      <translation>Cohen κ</translation>
    </message>
    <message>
      <source>Collocations</source>
      <translation>搭配</translation>
    </message>
    <message>
      <source>Colours</source>
      <translation>配色</translation>
    </message>
    <message>
      <source>Colours a clause with the speaker's attitude without asking anything.</source>
      <translation>给小句添上说话人的态度，但不表示疑问。</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Column {column}: {problem}</source>
      <translation>第 {column} 列：{problem}</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>列</translation>
    </message>
    <message>
      <source>Columns that are kept but not shown</source>
      <translation>已保留但未显示的列</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>命令</translation>
    </message>
    <message>
      <source>Commonest</source>
      <translation>最常见</translation>
    </message>
    <message>
      <source>Compare annotators' projects…</source>
      <translation>比较标注员的项目…</translation>
    </message>
    <message>
      <source>Compare some projects first.</source>
      <translation>请先比较项目。</translation>
    </message>
    <message>
      <source>Compare the last two models again</source>
      <translation>重新比较最近的两个模型</translation>
    </message>
    <message>
      <source>Compare with another sense</source>
      <translation>与另一个义项比较</translation>
    </message>
    <message>
      <source>Compare with the next run</source>
      <translation>与下一条训练记录比较</translation>
    </message>
    <message>
      <source>Compare…</source>
      <translation>比较…</translation>
    </message>
    <message>
      <source>Comparing</source>
      <translation>正在比较</translation>
    </message>
    <message>
      <source>Comparing the last two models</source>
      <translation>正在比较最近的两个模型</translation>
    </message>
    <message>
      <source>Complete</source>
      <translation>已完成</translation>
    </message>
    <message>
      <source>Complete a tree</source>
      <translation>完成句法树</translation>
    </message>
    <message>
      <source>Complete and go on</source>
      <translation>完成并继续</translation>
    </message>
    <message>
      <source>Complete trees that would become drafts: {n:,}</source>
      <translation>将变为草稿的已完成句法树：{n:,} 棵</translation>
    </message>
    <message>
      <source>Completed by {who}, {when}</source>
      <translation>由 {who} 完成于 {when}</translation>
    </message>
    <message>
      <source>Concordance</source>
      <translation>索引行</translation>
    </message>
    <message>
      <source>Confirm</source>
      <translation>确认</translation>
    </message>
    <message>
      <source>Confirm a dialog</source>
      <translation>确认对话</translation>
    </message>
    <message>
      <source>Confirm all but the doubtful and new</source>
      <translation>确认存疑词和新词以外的词</translation>
    </message>
    <message>
      <source>Confirm all {words}</source>
      <translation>确认全部 {words}</translation>
    </message>
    <message>
      <source>Confirm the dialog…</source>
      <translation>确认对话…</translation>
    </message>
    <message>
      <source>Confirm the turn</source>
      <translation>确认话轮</translation>
    </message>
    <message>
      <source>Confirm the turn's word boundaries only</source>
      <translation>仅确认本话轮的词边界</translation>
    </message>
    <message>
      <source>Confirm the word</source>
      <translation>确认该词</translation>
    </message>
    <message>
      <source>Confirm word boundaries</source>
      <translation>确认词边界</translation>
    </message>
    <message>
      <source>Confirm {form} as {sense}</source>
      <translation>确认“{form}”为 {sense}</translation>
    </message>
    <message>
      <source>Confirm {words}</source>
      <translation>确认 {words}</translation>
    </message>
    <message>
      <source>Confirm {word} as {sense}</source>
      <translation>确认“{word}”为 {sense}</translation>
    </message>
    <message>
      <source>Confirmed</source>
      <translation>已确认</translation>
    </message>
    <message>
      <source>Confirmed as {sense}</source>
      <translation>已确认为 {sense}</translation>
    </message>
    <message>
      <source>Confirmed as {sense}.</source>
      <translation>已确认为 {sense}。</translation>
    </message>
    <message>
      <source>Confirmed by import</source>
      <translation>导入时确认</translation>
    </message>
    <message>
      <source>Confirmed by {who}, {when}</source>
      <translation>由 {who} 确认于 {when}</translation>
    </message>
    <message>
      <source>Confusion matrix</source>
      <translation>混淆矩阵</translation>
    </message>
    <message>
      <source>Connect</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Connect to a server</source>
      <translation>连接服务器</translation>
    </message>
    <message>
      <source>Connect to a server…</source>
      <translation>连接服务器…</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>Copied.</source>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>Copied. LaTeX needs the package gb4e.</source>
      <translation>已复制。LaTeX 需要 gb4e 宏包。</translation>
    </message>
    <message>
      <source>Copy as an example…</source>
      <translation>复制为例句…</translation>
    </message>
    <message>
      <source>Copy for LaTeX</source>
      <translation>复制到 LaTeX</translation>
    </message>
    <message>
      <source>Copy for Word</source>
      <translation>复制到 Word</translation>
    </message>
    <message>
      <source>Copying</source>
      <translation>正在复制</translation>
    </message>
    <message>
      <source>Count again</source>
      <translation>重新统计</translation>
    </message>
    <message>
      <source>Count by POS</source>
      <translation>按词性统计</translation>
    </message>
    <message>
      <source>Count by class</source>
      <translation>按语义类统计</translation>
    </message>
    <message>
      <source>Count by sense</source>
      <translation>按义项统计</translation>
    </message>
    <message>
      <source>Count by speaker</source>
      <translation>按说话人统计</translation>
    </message>
    <message>
      <source>Count by the hit</source>
      <translation>按检索结果统计</translation>
    </message>
    <message>
      <source>Count by word</source>
      <translation>按词统计</translation>
    </message>
    <message>
      <source>Count suggested words, and unchecked tags and labels, too.</source>
      <translation>把建议的词以及未核对的标记和标签也计算在内。</translation>
    </message>
    <message>
      <source>Counted {turns} with a label, each straight after another.</source>
      <translation>统计了 {turns}，它们及其前一话轮都有标签。</translation>
    </message>
    <message>
      <source>Counted {turns} with a label.</source>
      <translation>统计了有标签的 {turns}。</translation>
    </message>
    <message>
      <source>Counted {words}, with punctuation and sounds.</source>
      <translation>统计了 {words}，含标点和声音标记。</translation>
    </message>
    <message>
      <source>Counted {words}, without punctuation and sounds.</source>
      <translation>统计了 {words}，不含标点和声音标记。</translation>
    </message>
    <message>
      <source>Counting</source>
      <translation>正在统计</translation>
    </message>
    <message>
      <source>Counts</source>
      <translation>统计</translation>
    </message>
    <message>
      <source>Create</source>
      <translation>创建</translation>
    </message>
    <message>
      <source>Ctrl+N hands the dialogs selected on the Annotate page out as a project of their own.
Ctrl+R reads a hand-out that has come back. Its conflicts show here before anything is merged.</source>
      <translation>按 Ctrl+N 将标注页中选中的对话作为独立项目分发。
按 Ctrl+R 读取交回的分发包。合并之前，冲突会先显示在这里。</translation>
    </message>
    <message>
      <source>Ctrl+R compares two or more annotators' projects, or one with this project.</source>
      <translation>按 Ctrl+R 比较多位标注员的项目，或将一位的项目与本项目比较。</translation>
    </message>
    <message>
      <source>Ctrl+↓ next layer</source>
      <translation>Ctrl+↓ 下一层</translation>
    </message>
    <message>
      <source>Ctrl+↓ next layer, Esc senses</source>
      <translation>Ctrl+↓ 下一层，Esc 回到义项</translation>
    </message>
    <message>
      <source>Cut as {words} in {places}</source>
      <translation>将 {places}切分为 {words}</translation>
    </message>
    <message>
      <source>Cut as {words}, as one step</source>
      <translation>切分为 {words}，作为一步操作</translation>
    </message>
    <message>
      <source>Cut how, everywhere?</source>
      <translation>全部切分成哪种？</translation>
    </message>
    <message>
      <source>Cut {hits} how? A space splits, and none merges.</source>
      <translation>{hits}怎样切分？加空格为拆分，不加为合并。</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Defaults</source>
      <translation>恢复默认</translation>
    </message>
    <message>
      <source>Definition</source>
      <translation>定义</translation>
    </message>
    <message>
      <source>Delete a turn</source>
      <translation>删除话轮</translation>
    </message>
    <message>
      <source>Delete dialog {title}</source>
      <translation>删除对话“{title}”</translation>
    </message>
    <message>
      <source>Delete every sense of {form}?</source>
      <translation>删除“{form}”的全部义项？</translation>
    </message>
    <message>
      <source>Delete it with its senses, and unconfirm {count}</source>
      <translation>连同其义项一起删除，并取消确认 {count}</translation>
    </message>
    <message>
      <source>Delete it, and leave {count} with a POS alone</source>
      <translation>删除，{count}只保留词性</translation>
    </message>
    <message>
      <source>Delete it, and unconfirm {count}</source>
      <translation>删除，并取消确认 {count}</translation>
    </message>
    <message>
      <source>Delete it, and unwrap {count}</source>
      <translation>删除，并解除 {count}</translation>
    </message>
    <message>
      <source>Delete it, with {count}</source>
      <translation>删除，连同 {count}</translation>
    </message>
    <message>
      <source>Delete it. This cannot be undone.</source>
      <translation>删除。此操作无法撤销。</translation>
    </message>
    <message>
      <source>Delete the entry {word}</source>
      <translation>删除词条“{word}”</translation>
    </message>
    <message>
      <source>Delete the entry…</source>
      <translation>删除词条…</translation>
    </message>
    <message>
      <source>Delete the layer {name}</source>
      <translation>删除标注层 {name}</translation>
    </message>
    <message>
      <source>Delete the layer…</source>
      <translation>删除标注层…</translation>
    </message>
    <message>
      <source>Delete the run…</source>
      <translation>删除训练记录…</translation>
    </message>
    <message>
      <source>Delete the selected dialogs</source>
      <translation>删除选中的对话</translation>
    </message>
    <message>
      <source>Delete the sense…</source>
      <translation>删除义项…</translation>
    </message>
    <message>
      <source>Delete the tag…</source>
      <translation>删除标记…</translation>
    </message>
    <message>
      <source>Delete the turn</source>
      <translation>删除话轮</translation>
    </message>
    <message>
      <source>Delete the {kind} {name}</source>
      <translation>删除{kind} {name}</translation>
    </message>
    <message>
      <source>Delete {senses}</source>
      <translation>删除 {senses}</translation>
    </message>
    <message>
      <source>Delete {sense}</source>
      <translation>删除 {sense}</translation>
    </message>
    <message>
      <source>Delete {sense}. Where do its {count} go?</source>
      <translation>删除 {sense}。它的 {count}如何处理？</translation>
    </message>
    <message>
      <source>Delete {tag}?</source>
      <translation>删除 {tag}？</translation>
    </message>
    <message>
      <source>Delete {title}</source>
      <translation>删除 {title}</translation>
    </message>
    <message>
      <source>Deleted {title}. Undo takes that back.</source>
      <translation>已删除 {title}。可以撤销。</translation>
    </message>
    <message>
      <source>Delete…</source>
      <translation>删除…</translation>
    </message>
    <message>
      <source>Deleting</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Describe {name}</source>
      <translation>编辑 {name} 的说明</translation>
    </message>
    <message>
      <source>Describes or judges a person or thing.</source>
      <translation>描述或评价人或事物。</translation>
    </message>
    <message>
      <source>Dialog</source>
      <translation>对话</translation>
    </message>
    <message>
      <source>Dialogs</source>
      <translation>对话</translation>
    </message>
    <message>
      <source>Dialogs done</source>
      <translation>完成的对话</translation>
    </message>
    <message>
      <source>Dialogs in which {layer} is</source>
      <translation>{layer} 为下列取值的对话</translation>
    </message>
    <message>
      <source>Differences</source>
      <translation>差异</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Dismiss it for good</source>
      <translation>永久忽略</translation>
    </message>
    <message>
      <source>Dismiss the doubt about {words}</source>
      <translation>忽略“{words}”的疑似错误</translation>
    </message>
    <message>
      <source>Double-click a tag, or press Enter on it, to map it onto one of the project's</source>
      <translation>双击标记或按 Enter，将其对应到项目中已有的标记</translation>
    </message>
    <message>
      <source>Doubtful</source>
      <translation>存疑</translation>
    </message>
    <message>
      <source>Download</source>
      <translation>下载</translation>
    </message>
    <message>
      <source>Download it from a mirror…</source>
      <translation>从镜像站下载…</translation>
    </message>
    <message>
      <source>Download it: {size} MB</source>
      <translation>下载：{size} MB</translation>
    </message>
    <message>
      <source>Downloading the encoder: {done} of {size} MB</source>
      <translation>正在下载编码器：{done} / {size} MB</translation>
    </message>
    <message>
      <source>Draft</source>
      <translation>草稿</translation>
    </message>
    <message>
      <source>Drafts</source>
      <translation>草稿</translation>
    </message>
    <message>
      <source>Drop transcripts here, import them with Ctrl+Shift+O, or type one with Ctrl+N.</source>
      <translation>把转写文件拖到这里，按 Ctrl+Shift+O 导入，或按 Ctrl+N 输入对话。</translation>
    </message>
    <message>
      <source>Drop transcripts here, or add them later.</source>
      <translation>把转写文本拖到这里，也可以以后再添加。</translation>
    </message>
    <message>
      <source>Duration</source>
      <translation>时长</translation>
    </message>
    <message>
      <source>E&amp;rrors</source>
      <translation>错误(&amp;R)</translation>
    </message>
    <message>
      <source>E&amp;xperiments</source>
      <translation>实验(&amp;X)</translation>
    </message>
    <message>
      <source>ELAN</source>
      <translation>ELAN</translation>
    </message>
    <message>
      <source>ELAN cannot hold the character {character!r} in {text!r}</source>
      <translation>ELAN 无法保存 {text!r} 中的字符 {character!r}</translation>
    </message>
    <message>
      <source>ELAN's tab-delimited text</source>
      <translation>ELAN 的制表符分隔文本</translation>
    </message>
    <message>
      <source>Each run is scored on its own held-out turns, so small runs scatter.</source>
      <translation>每次训练用各自的留出话轮评分，数据少时波动较大。</translation>
    </message>
    <message>
      <source>Edit a tree</source>
      <translation>编辑句法树</translation>
    </message>
    <message>
      <source>Edit the bracket text</source>
      <translation>编辑括号文本</translation>
    </message>
    <message>
      <source>Edit the cell…</source>
      <translation>编辑单元格…</translation>
    </message>
    <message>
      <source>Edit the labels</source>
      <translation>编辑标签</translation>
    </message>
    <message>
      <source>Edit the layer's labels</source>
      <translation>编辑标注层的标签</translation>
    </message>
    <message>
      <source>Edit the text</source>
      <translation>编辑文本</translation>
    </message>
    <message>
      <source>Edit the text. Words that you leave alone keep their tags.</source>
      <translation>编辑文本。未改动的词保留原有标记。</translation>
    </message>
    <message>
      <source>Edit the turn's text…</source>
      <translation>编辑话轮文本…</translation>
    </message>
    <message>
      <source>Edit {sense}</source>
      <translation>编辑 {sense}</translation>
    </message>
    <message>
      <source>Editing layers</source>
      <translation>正在编辑标注层</translation>
    </message>
    <message>
      <source>Editing the lexicon</source>
      <translation>正在编辑词典</translation>
    </message>
    <message>
      <source>Editing the tag set</source>
      <translation>正在编辑标记集</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Elsewhere in “{context}” it is {new} in {places}, and {old} in {same:,}.</source>
      <translation>别处的“{context}”中，它有 {places}标为 {new}，{same:,} 处标为 {old}。</translation>
    </message>
    <message>
      <source>Elsewhere this is “{new}” in {places}, and “{old}” in {same:,}.</source>
      <translation>别处有 {places}切分为“{new}”，{same:,} 处切分为“{old}”。</translation>
    </message>
    <message>
      <source>Elsewhere “{context}” is {new} in {places}, and {old} in {same:,}.</source>
      <translation>别处的“{context}”有 {places}标为 {new}，{same:,} 处标为 {old}。</translation>
    </message>
    <message>
      <source>Empty</source>
      <translation>空</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>End of the dialog</source>
      <translation>对话末尾</translation>
    </message>
    <message>
      <source>End of the turn</source>
      <translation>话轮末尾</translation>
    </message>
    <message>
      <source>End the span a character earlier</source>
      <translation>片段终点前移一字</translation>
    </message>
    <message>
      <source>End the span a character later</source>
      <translation>片段终点后移一字</translation>
    </message>
    <message>
      <source>End the turn at the playhead</source>
      <translation>以播放位置为话轮结束</translation>
    </message>
    <message>
      <source>End the turn earlier</source>
      <translation>提前话轮的结束</translation>
    </message>
    <message>
      <source>End the turn later</source>
      <translation>推后话轮的结束</translation>
    </message>
    <message>
      <source>End time</source>
      <translation>结束时间</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英文名</translation>
    </message>
    <message>
      <source>Enter accepts, Esc cancels.</source>
      <translation>Enter 确定，Esc 取消。</translation>
    </message>
    <message>
      <source>Enter goes to {page}, and offers it there.</source>
      <translation>按 Enter 前往{page}，在那里执行。</translation>
    </message>
    <message>
      <source>Enter retags {words}, as one step</source>
      <translation>按 Enter 重新标注 {words}，记为一步</translation>
    </message>
    <message>
      <source>Enter runs this experiment on the project's confirmed data.</source>
      <translation>按 Enter 用项目中已确认的数据运行此实验。</translation>
    </message>
    <message>
      <source>Epochs, at most</source>
      <translation>最多轮数</translation>
    </message>
    <message>
      <source>Equates the subject with a name or a description.</source>
      <translation>把主语与一个名称或描述等同起来。</translation>
    </message>
    <message>
      <source>Errors</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>Errors by word</source>
      <translation>按词统计的错误</translation>
    </message>
    <message>
      <source>Every imported column is a layer already.</source>
      <translation>导入的列都已是标注层。</translation>
    </message>
    <message>
      <source>Every part of this query is optional. It must ask for some word.</source>
      <translation>检索式的各部分都是可选的，至少须匹配一个词。</translation>
    </message>
    <message>
      <source>Every use of {form} is confirmed.</source>
      <translation>“{form}”的用例已全部确认。</translation>
    </message>
    <message>
      <source>Every word of this dialog is confirmed.</source>
      <translation>此对话的词已全部确认。</translation>
    </message>
    <message>
      <source>Exact characters</source>
      <translation>区分字形</translation>
    </message>
    <message>
      <source>Exact characters, or any variants</source>
      <translation>区分或不分繁简和全半角</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>示例</translation>
    </message>
    <message>
      <source>Examples</source>
      <translation>例子</translation>
    </message>
    <message>
      <source>Examples are saved as .html, .tex or .txt, and {name} is none of them.</source>
      <translation>例句只能存为 .html、.tex 或 .txt，{name} 不是其中之一。</translation>
    </message>
    <message>
      <source>Excel took times such as 1:23 for hours; they were read as minutes and seconds</source>
      <translation>Excel 把 1:23 这样的时间当成了时和分；已按分和秒读取</translation>
    </message>
    <message>
      <source>Experiments</source>
      <translation>实验</translation>
    </message>
    <message>
      <source>Explain the word's suggestion</source>
      <translation>解释这个词的建议</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export a file for each dialog…</source>
      <translation>每个对话导出一个文件…</translation>
    </message>
    <message>
      <source>Export as</source>
      <translation>导出为</translation>
    </message>
    <message>
      <source>Export the counts…</source>
      <translation>导出统计结果…</translation>
    </message>
    <message>
      <source>Export the hits…</source>
      <translation>导出检索结果…</translation>
    </message>
    <message>
      <source>Export the tag sets as a table…</source>
      <translation>把标记集导出为表格…</translation>
    </message>
    <message>
      <source>Export which dialogs?</source>
      <translation>导出哪些对话？</translation>
    </message>
    <message>
      <source>Export with the suggestions as tags…</source>
      <translation>导出，并将建议作为标记…</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Extend the selection to the first word</source>
      <translation>将选区扩展到第一个词</translation>
    </message>
    <message>
      <source>Extend the selection to the last word</source>
      <translation>将选区扩展到最后一个词</translation>
    </message>
    <message>
      <source>Extend the selection to the left</source>
      <translation>向左扩展选区</translation>
    </message>
    <message>
      <source>Extend the selection to the right</source>
      <translation>向右扩展选区</translation>
    </message>
    <message>
      <source>Field</source>
      <translation>字段</translation>
    </message>
    <message>
      <source>Fields</source>
      <translation>字段</translation>
    </message>
    <message>
      <source>Fields of the dialog and its speakers</source>
      <translation>对话及说话人的字段</translation>
    </message>
    <message>
      <source>Fields of the dialog and its speakers…</source>
      <translation>对话及说话人的字段…</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Filter</source>
      <translation>筛选</translation>
    </message>
    <message>
      <source>Filter by text</source>
      <translation>按文本筛选</translation>
    </message>
    <message>
      <source>Filter by title or text</source>
      <translation>按标题或文本筛选</translation>
    </message>
    <message>
      <source>Filter the dialogs</source>
      <translation>筛选对话</translation>
    </message>
    <message>
      <source>Filter the dialogs by</source>
      <translation>筛选对话的依据</translation>
    </message>
    <message>
      <source>Filter the dialogs by a field or a label…</source>
      <translation>按字段或标签筛选对话…</translation>
    </message>
    <message>
      <source>Filter the turns by text</source>
      <translation>按文本筛选话轮</translation>
    </message>
    <message>
      <source>Find a sense</source>
      <translation>查找义项</translation>
    </message>
    <message>
      <source>Find a tag</source>
      <translation>查找标记</translation>
    </message>
    <message>
      <source>Find a tag or a group</source>
      <translation>查找标记或分组</translation>
    </message>
    <message>
      <source>Find by characters or tag</source>
      <translation>按汉字或标记查找</translation>
    </message>
    <message>
      <source>Find by characters, pinyin, tag or gloss</source>
      <translation>按汉字、拼音、标记或释义查找</translation>
    </message>
    <message>
      <source>Find in the bank</source>
      <translation>在表中查找</translation>
    </message>
    <message>
      <source>First turns</source>
      <translation>开头的话轮</translation>
    </message>
    <message>
      <source>Fix</source>
      <translation>修正</translation>
    </message>
    <message>
      <source>Fix it as proposed</source>
      <translation>按建议修正</translation>
    </message>
    <message>
      <source>Flag a turn</source>
      <translation>给话轮加旗标</translation>
    </message>
    <message>
      <source>Flag a word</source>
      <translation>给词加旗标</translation>
    </message>
    <message>
      <source>Flag the turn to come back to</source>
      <translation>给话轮加旗标，留待复查</translation>
    </message>
    <message>
      <source>Flag the word to come back to</source>
      <translation>给词加旗标，留待复查</translation>
    </message>
    <message>
      <source>Fleiss' κ</source>
      <translation>Fleiss κ</translation>
    </message>
    <message>
      <source>Follows a numeral or demonstrative to count things, actions or time.</source>
      <translation>用在数词或指示词之后，计量事物、动作或时间。</translation>
    </message>
    <message>
      <source>For example: {text}</source>
      <translation>例如：{text}</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>格式</translation>
    </message>
    <message>
      <source>Found</source>
      <translation>现有标注</translation>
    </message>
    <message>
      <source>Frequencies</source>
      <translation>词频</translation>
    </message>
    <message>
      <source>Frequency</source>
      <translation>频次</translation>
    </message>
    <message>
      <source>From a column…</source>
      <translation>从导入的列…</translation>
    </message>
    <message>
      <source>From {before} to {after} learnt, {changed:,} of the first {words:,} suggestions changed.</source>
      <translation>训练数据从 {before}变为 {after}，前 {words:,} 条建议中有 {changed:,} 条改变。</translation>
    </message>
    <message>
      <source>From {before} to {after} learnt, {changed:,} of {words:,} suggestions changed.</source>
      <translation>训练数据从 {before}变为 {after}，{words:,} 条建议中有 {changed:,} 条改变。</translation>
    </message>
    <message>
      <source>Give a character to the next word</source>
      <translation>向下一个词移出一个字</translation>
    </message>
    <message>
      <source>Give a word, or a test such as pos="v", to find its collocates.</source>
      <translation>输入一个词，或 pos="v" 这样的条件，以查找其搭配词。</translation>
    </message>
    <message>
      <source>Give the example any sense…</source>
      <translation>给例子指定义项…</translation>
    </message>
    <message>
      <source>Give the example the other sense</source>
      <translation>把例子改为另一个义项</translation>
    </message>
    <message>
      <source>Give the project a name, without any of {signs}</source>
      <translation>请为项目取名，名称不能含有 {signs}</translation>
    </message>
    <message>
      <source>Give the ticked hits a POS, and keep their classes…</source>
      <translation>为勾选的结果指定词性，保留语义类…</translation>
    </message>
    <message>
      <source>Give the ticked hits a semantic class, and keep their POS…</source>
      <translation>为勾选的结果指定语义类，保留词性…</translation>
    </message>
    <message>
      <source>Give the ticked hits a sense…</source>
      <translation>为勾选的结果指定义项…</translation>
    </message>
    <message>
      <source>Give the word another sense…</source>
      <translation>为该词另选义项…</translation>
    </message>
    <message>
      <source>Give the words as they should be, such as 一 个.</source>
      <translation>请写出应有的分词，如：一 个。</translation>
    </message>
    <message>
      <source>Gives a direction of movement, alone or after another verb.</source>
      <translation>单用或用在其他动词之后，表示移动的方向。</translation>
    </message>
    <message>
      <source>Gives a position relative to the word before it.</source>
      <translation>表示相对于前面那个词的位置。</translation>
    </message>
    <message>
      <source>Gloss</source>
      <translation>释义</translation>
    </message>
    <message>
      <source>Go to the most uncertain turns…</source>
      <translation>转到最不确定的话轮…</translation>
    </message>
    <message>
      <source>Greets, thanks, apologizes, asks politely or takes leave.</source>
      <translation>问候、致谢、道歉、客气地请求或告别。</translation>
    </message>
    <message>
      <source>Group tags</source>
      <translation>标记分组</translation>
    </message>
    <message>
      <source>Guidelines</source>
      <translation>标注规范</translation>
    </message>
    <message>
      <source>Hand dialogs out…</source>
      <translation>分发对话…</translation>
    </message>
    <message>
      <source>Hand out which dialogs?</source>
      <translation>分发哪些对话？</translation>
    </message>
    <message>
      <source>Hand out {count}</source>
      <translation>分发 {count}</translation>
    </message>
    <message>
      <source>Hand out…</source>
      <translation>分发…</translation>
    </message>
    <message>
      <source>Hand-outs</source>
      <translation>分发包</translation>
    </message>
    <message>
      <source>Handing out</source>
      <translation>正在分发</translation>
    </message>
    <message>
      <source>Held-out scores</source>
      <translation>留出集得分</translation>
    </message>
    <message>
      <source>Hidden size of the chunker</source>
      <translation>语块模型的隐层大小</translation>
    </message>
    <message>
      <source>Hidden size of the sense networks</source>
      <translation>义项网络的隐层大小</translation>
    </message>
    <message>
      <source>Hidden size: chunks</source>
      <translation>隐层大小：语块</translation>
    </message>
    <message>
      <source>Hidden size: senses</source>
      <translation>隐层大小：义项</translation>
    </message>
    <message>
      <source>Hidden units</source>
      <translation>隐层单元数</translation>
    </message>
    <message>
      <source>Hide it instead</source>
      <translation>改为隐藏</translation>
    </message>
    <message>
      <source>History: go to an edit</source>
      <translation>历史记录：转到某次编辑</translation>
    </message>
    <message>
      <source>History…</source>
      <translation>历史记录…</translation>
    </message>
    <message>
      <source>Hit</source>
      <translation>检索结果</translation>
    </message>
    <message>
      <source>Hits</source>
      <translation>检索结果</translation>
    </message>
    <message>
      <source>How long something lasts, or a unit to measure that in.</source>
      <translation>事情持续的长短，或计量时长的单位。</translation>
    </message>
    <message>
      <source>How much, how nearly or how widely something holds.</source>
      <translation>表示程度的高低、接近的程度或范围的大小。</translation>
    </message>
    <message>
      <source>How the file was read</source>
      <translation>文件的读取方式</translation>
    </message>
    <message>
      <source>Hualun does not store it. Leave it empty if your .pgpass has it.</source>
      <translation>Hualun 不会保存密码。如果 .pgpass 里已有密码，可以留空。</translation>
    </message>
    <message>
      <source>Hualun reads {formats}, but not {name}</source>
      <translation>Hualun 可读取 {formats}，但不能读取 {name}</translation>
    </message>
    <message>
      <source>Hualun writes {formats}, but not {name}</source>
      <translation>Hualun 可写出 {formats}，但不能写出 {name}</translation>
    </message>
    <message>
      <source>Hualun {version}, under the MIT licence.</source>
      <translation>Hualun {version}，采用 MIT 许可证。</translation>
    </message>
    <message>
      <source>Hualun's CQL does not have “{name}”.</source>
      <translation>Hualun 的 CQL 不支持“{name}”。</translation>
    </message>
    <message>
      <source>If {mark} gets a tag, every mark of its kind in the project will need one.</source>
      <translation>如果给 {mark} 加上标记，项目中所有同类符号都将需要标记。</translation>
    </message>
    <message>
      <source>Imitates a sound.</source>
      <translation>模拟声音。</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Import &amp;again</source>
      <translation>再次导入(&amp;A)</translation>
    </message>
    <message>
      <source>Import a folder…</source>
      <translation>导入文件夹…</translation>
    </message>
    <message>
      <source>Import as</source>
      <translation>导入为</translation>
    </message>
    <message>
      <source>Import files…</source>
      <translation>导入文件…</translation>
    </message>
    <message>
      <source>Import tag sets from a table…</source>
      <translation>从表格导入标记集…</translation>
    </message>
    <message>
      <source>Import {files}</source>
      <translation>导入 {files}</translation>
    </message>
    <message>
      <source>Import {tag} as</source>
      <translation>将 {tag} 导入为</translation>
    </message>
    <message>
      <source>Imported: {counts}.</source>
      <translation>已导入：{counts}。</translation>
    </message>
    <message>
      <source>Importing</source>
      <translation>正在导入</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>In Chinese (Ctrl+F)</source>
      <translation>按中文查找（Ctrl+F）</translation>
    </message>
    <message>
      <source>In all</source>
      <translation>总计</translation>
    </message>
    <message>
      <source>In place of {word} (nothing leaves it out)</source>
      <translation>把“{word}”换成（留空则去掉）</translation>
    </message>
    <message>
      <source>In reading order</source>
      <translation>按原文顺序</translation>
    </message>
    <message>
      <source>In the rest</source>
      <translation>其余频次</translation>
    </message>
    <message>
      <source>In the trees</source>
      <translation>句法树中的用例</translation>
    </message>
    <message>
      <source>In which layer?</source>
      <translation>在哪个标注层？</translation>
    </message>
    <message>
      <source>In {places}, {word} stands where other words are {pos}. The lexicon lacks such a sense.</source>
      <translation>“{word}”有 {places}出现在其他词标为 {pos} 的位置，而词典中没有这样的义项。</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Insert a turn</source>
      <translation>插入话轮</translation>
    </message>
    <message>
      <source>Insert a turn above…</source>
      <translation>在上方插入话轮…</translation>
    </message>
    <message>
      <source>Insert a turn below…</source>
      <translation>在下方插入话轮…</translation>
    </message>
    <message>
      <source>Install the encoder</source>
      <translation>安装编码器</translation>
    </message>
    <message>
      <source>Install the encoder…</source>
      <translation>安装编码器…</translation>
    </message>
    <message>
      <source>Installing the encoder…</source>
      <translation>正在安装编码器…</translation>
    </message>
    <message>
      <source>Interlinear examples</source>
      <translation>隔行对照例句</translation>
    </message>
    <message>
      <source>Introduces a phrase that depends on a verb or adjective.</source>
      <translation>引出依附于动词或形容词的短语。</translation>
    </message>
    <message>
      <source>It has no backups.</source>
      <translation>该项目没有备份。</translation>
    </message>
    <message>
      <source>It is in use until learning as you work makes one that is as good. F4 turns that off.</source>
      <translation>在边标注边学习得到同样好的模型之前，将一直使用它。按 F4 可关闭该功能。</translation>
    </message>
    <message>
      <source>Items</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>Its newest backups, in {folder}, are: {names}</source>
      <translation>最新的备份位于 {folder}：{names}</translation>
    </message>
    <message>
      <source>Its uses in the trees show here.</source>
      <translation>这里显示它在句法树中的用例。</translation>
    </message>
    <message>
      <source>JSON Lines</source>
      <translation>JSON Lines</translation>
    </message>
    <message>
      <source>Joins words or clauses, or ties a turn to what was said before.</source>
      <translation>连接词或小句，或把话轮与上文衔接起来。</translation>
    </message>
    <message>
      <source>Joins words or clauses.</source>
      <translation>连接词或小句。</translation>
    </message>
    <message>
      <source>Keep what this project has</source>
      <translation>保留本项目的版本</translation>
    </message>
    <message>
      <source>Kept unseen, for export</source>
      <translation>不显示，仅供导出</translation>
    </message>
    <message>
      <source>Keywords</source>
      <translation>主题词</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Kind of work</source>
      <translation>工作类型</translation>
    </message>
    <message>
      <source>Knowing, thinking, remembering, hearing or checking.</source>
      <translation>知道、思考、记忆、听闻或查看。</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>Label of the new phrase</source>
      <translation>新短语的标记</translation>
    </message>
    <message>
      <source>Label the selection, or edit the span…</source>
      <translation>给所选文字加标签，或编辑片段…</translation>
    </message>
    <message>
      <source>Label the turn…</source>
      <translation>给话轮加标签…</translation>
    </message>
    <message>
      <source>Labelled words are compared after the query, as in a:[] b:[] :: a.word=b.word.</source>
      <translation>带标号的词要在查询之后比较，如 a:[] b:[] :: a.word=b.word。</translation>
    </message>
    <message>
      <source>Labels of {layer}</source>
      <translation>{layer} 的标签</translation>
    </message>
    <message>
      <source>Labels on ranges of text</source>
      <translation>文本片段上的标签</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Language / 语言…</source>
      <translation>语言 / Language…</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>放大文字</translation>
    </message>
    <message>
      <source>Last active</source>
      <translation>最近活动</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>层</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>标注层</translation>
    </message>
    <message>
      <source>Layers ({n} hidden)…</source>
      <translation>标注层（隐藏 {n} 个）…</translation>
    </message>
    <message>
      <source>Layers…</source>
      <translation>标注层…</translation>
    </message>
    <message>
      <source>Learn as you work</source>
      <translation>边标注边学习</translation>
    </message>
    <message>
      <source>Learn as you work, or stop doing so</source>
      <translation>开启／关闭边标注边学习</translation>
    </message>
    <message>
      <source>Learning curve</source>
      <translation>学习曲线</translation>
    </message>
    <message>
      <source>Learning from the reference</source>
      <translation>正在学习参考项目</translation>
    </message>
    <message>
      <source>Learnt from</source>
      <translation>训练数据</translation>
    </message>
    <message>
      <source>Leave it empty</source>
      <translation>留空</translation>
    </message>
    <message>
      <source>Leave such marks untagged</source>
      <translation>这类符号不加标记</translation>
    </message>
    <message>
      <source>Left open: {conflicts}.</source>
      <translation>尚未裁定：{conflicts}。</translation>
    </message>
    <message>
      <source>Left out</source>
      <translation>不导入</translation>
    </message>
    <message>
      <source>Left out of training: {tested}, and the senses that came only from there.</source>
      <translation>未参与训练：{tested}，以及仅来自其中的义项。</translation>
    </message>
    <message>
      <source>Left out: {things}.</source>
      <translation>未包含：{things}。</translation>
    </message>
    <message>
      <source>Left out: {turns} that only one file has.</source>
      <translation>未计入仅见于一个文件的 {turns}。</translation>
    </message>
    <message>
      <source>Lexicon</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>Lexicon page</source>
      <translation>词典页</translation>
    </message>
    <message>
      <source>Lexicon table</source>
      <translation>词典表格</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Light or dark…</source>
      <translation>浅色或深色…</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>行</translation>
    </message>
    <message>
      <source>Line above</source>
      <translation>上一行</translation>
    </message>
    <message>
      <source>Line below</source>
      <translation>下一行</translation>
    </message>
    <message>
      <source>Link a recording</source>
      <translation>关联录音</translation>
    </message>
    <message>
      <source>Link the dialog to its recording…</source>
      <translation>为对话关联录音…</translation>
    </message>
    <message>
      <source>List the most uncertain dialogs first</source>
      <translation>将最不确定的对话排在前面</translation>
    </message>
    <message>
      <source>Lock a tag set</source>
      <translation>锁定标记集</translation>
    </message>
    <message>
      <source>Lock or unlock the set</source>
      <translation>锁定或解锁标记集</translation>
    </message>
    <message>
      <source>Locked</source>
      <translation>锁定</translation>
    </message>
    <message>
      <source>Log Ratio</source>
      <translation>对数比</translation>
    </message>
    <message>
      <source>Log-likelihood</source>
      <translation>对数似然值</translation>
    </message>
    <message>
      <source>Log-likelihood: {part} against the rest</source>
      <translation>对数似然值：{part} 与其余部分相比</translation>
    </message>
    <message>
      <source>Look again</source>
      <translation>重新查找</translation>
    </message>
    <message>
      <source>Look for suspects again</source>
      <translation>重新查找疑似错误</translation>
    </message>
    <message>
      <source>Look up</source>
      <translation>查阅</translation>
    </message>
    <message>
      <source>Looking for suspects</source>
      <translation>正在查找疑似错误</translation>
    </message>
    <message>
      <source>Loop what is played</source>
      <translation>循环播放</translation>
    </message>
    <message>
      <source>Loop: off</source>
      <translation>循环：关</translation>
    </message>
    <message>
      <source>Loop: on</source>
      <translation>循环：开</translation>
    </message>
    <message>
      <source>Loss curves</source>
      <translation>损失曲线</translation>
    </message>
    <message>
      <source>MI</source>
      <translation>互信息</translation>
    </message>
    <message>
      <source>Make (Ctrl+Enter)</source>
      <translation>创建（Ctrl+Enter）</translation>
    </message>
    <message>
      <source>Make a layer of an imported column…</source>
      <translation>把导入的列变为标注层…</translation>
    </message>
    <message>
      <source>Make a layer of the column {heading}</source>
      <translation>把“{heading}”列转为标注层</translation>
    </message>
    <message>
      <source>Make a tree a draft</source>
      <translation>将句法树改为草稿</translation>
    </message>
    <message>
      <source>Make the tree a draft again</source>
      <translation>将句法树改回草稿</translation>
    </message>
    <message>
      <source>Makes the clause a question.</source>
      <translation>使小句成为问句。</translation>
    </message>
    <message>
      <source>Making examples</source>
      <translation>正在生成例句</translation>
    </message>
    <message>
      <source>Making the project</source>
      <translation>正在创建项目</translation>
    </message>
    <message>
      <source>Making, fixing, moving or cancelling an arrangement.</source>
      <translation>作出、敲定、改动或取消一项安排。</translation>
    </message>
    <message>
      <source>Mark the tree complete and go on</source>
      <translation>将句法树标为完成并继续</translation>
    </message>
    <message>
      <source>Mark whole words, and leave out prepositions, 以前, 以后 and 左右. Each end of a range and each repeat is a span of its own. Questions (几点) and vague words (一会儿, 现在) are not marked.</source>
      <translation>按整词标注，不含介词和“以前”“以后”“左右”。时间范围的两端、每一次重复都各标一个片段。疑问（几点）和模糊的说法（一会儿、现在）不标。</translation>
    </message>
    <message>
      <source>Marks a turn's last word</source>
      <translation>标出话轮的最后一个词</translation>
    </message>
    <message>
      <source>Marks an action as going on, done, once done or brought to a result.</source>
      <translation>标明动作正在进行、已经完成、曾经发生或有了结果。</translation>
    </message>
    <message>
      <source>Meals, leisure, health, weather and other matters outside work.</source>
      <translation>饮食、休闲、健康、天气等工作以外的事。</translation>
    </message>
    <message>
      <source>Measuring uncertainty</source>
      <translation>正在计算不确定度</translation>
    </message>
    <message>
      <source>Meeting tag sets</source>
      <translation>会面对话标记集</translation>
    </message>
    <message>
      <source>Meeting transcript</source>
      <translation>会议转写</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Merge it into another tag instead</source>
      <translation>不删除，并入其他标记</translation>
    </message>
    <message>
      <source>Merge the hand-out</source>
      <translation>合并分发包</translation>
    </message>
    <message>
      <source>Merge the layer into another…</source>
      <translation>把标注层并入另一个…</translation>
    </message>
    <message>
      <source>Merge the sense into another…</source>
      <translation>并入其他义项…</translation>
    </message>
    <message>
      <source>Merge the tag into another…</source>
      <translation>并入其他标记…</translation>
    </message>
    <message>
      <source>Merge two turns</source>
      <translation>合并两个话轮</translation>
    </message>
    <message>
      <source>Merge with the next turn</source>
      <translation>与下一个话轮合并</translation>
    </message>
    <message>
      <source>Merge with the next word</source>
      <translation>与下一个词合并</translation>
    </message>
    <message>
      <source>Merge words</source>
      <translation>合并词</translation>
    </message>
    <message>
      <source>Merge {count}</source>
      <translation>合并 {count}</translation>
    </message>
    <message>
      <source>Merge {file}</source>
      <translation>合并 {file}</translation>
    </message>
    <message>
      <source>Merge {one} into {other}</source>
      <translation>将 {one} 并入 {other}</translation>
    </message>
    <message>
      <source>Merge {sense} and its {count} into</source>
      <translation>将“{sense}”及其 {count}并入</translation>
    </message>
    <message>
      <source>Merge {tag} into</source>
      <translation>将 {tag} 并入</translation>
    </message>
    <message>
      <source>Merged: {summary}.</source>
      <translation>已合并：{summary}。</translation>
    </message>
    <message>
      <source>Merge…</source>
      <translation>合并…</translation>
    </message>
    <message>
      <source>Merging</source>
      <translation>正在合并</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model to train</source>
      <translation>要训练的模型</translation>
    </message>
    <message>
      <source>Models</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Models page</source>
      <translation>模型页</translation>
    </message>
    <message>
      <source>Modifies a noun and cannot be a predicate by itself.</source>
      <translation>修饰名词，不能单独作谓语。</translation>
    </message>
    <message>
      <source>Modifies a verb or adjective for time, degree, scope, negation or attitude.</source>
      <translation>修饰动词或形容词，表示时间、程度、范围、否定或态度。</translation>
    </message>
    <message>
      <source>Modifies a verb or an adjective.</source>
      <translation>修饰动词或形容词。</translation>
    </message>
    <message>
      <source>Momentum</source>
      <translation>动量</translation>
    </message>
    <message>
      <source>More of an earlier project</source>
      <translation>延续以前的项目</translation>
    </message>
    <message>
      <source>More weight to the POS network</source>
      <translation>加大词性网络的权重</translation>
    </message>
    <message>
      <source>More weight to the semantic network</source>
      <translation>加大语义网络的权重</translation>
    </message>
    <message>
      <source>Most uncertain first</source>
      <translation>最不确定的在前</translation>
    </message>
    <message>
      <source>Move a phrase's edge</source>
      <translation>移动短语边界</translation>
    </message>
    <message>
      <source>Move a word boundary</source>
      <translation>移动词边界</translation>
    </message>
    <message>
      <source>Move the phrase's end to the left</source>
      <translation>左移短语的右边界</translation>
    </message>
    <message>
      <source>Move the phrase's end to the right</source>
      <translation>右移短语的右边界</translation>
    </message>
    <message>
      <source>Move the phrase's start to the left</source>
      <translation>左移短语的左边界</translation>
    </message>
    <message>
      <source>Move the phrase's start to the right</source>
      <translation>右移短语的左边界</translation>
    </message>
    <message>
      <source>Move the selected uses to another sense…</source>
      <translation>将选中的用例移到其他义项…</translation>
    </message>
    <message>
      <source>Move {count} of {sense} to</source>
      <translation>将 {sense} 的 {count}移到</translation>
    </message>
    <message>
      <source>Moving from place to place, and the means of doing so.</source>
      <translation>从一处到另一处的移动，以及所用的交通方式。</translation>
    </message>
    <message>
      <source>My next dialog</source>
      <translation>我的下一段对话</translation>
    </message>
    <message>
      <source>My own tags</source>
      <translation>自己的标记</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name the run, and so keep it…</source>
      <translation>命名并保留训练记录…</translation>
    </message>
    <message>
      <source>Names a day or a time by itself and can follow 在 or 到.</source>
      <translation>本身表示日子或时间，可以用在“在”或“到”之后。</translation>
    </message>
    <message>
      <source>Names a person, a thing or an idea.</source>
      <translation>表示人、事物或概念。</translation>
    </message>
    <message>
      <source>Names a point or a period of time.</source>
      <translation>表示时点或时段。</translation>
    </message>
    <message>
      <source>Names a position by itself and takes no measure word.</source>
      <translation>本身表示位置，不受量词修饰。</translation>
    </message>
    <message>
      <source>Names a position by itself.</source>
      <translation>本身表示位置。</translation>
    </message>
    <message>
      <source>Names a thing, an event, a kind of place or a kind of person.</source>
      <translation>表示事物、事件、某类地方或某类人。</translation>
    </message>
    <message>
      <source>Nearest examples</source>
      <translation>最相近的例子</translation>
    </message>
    <message>
      <source>Needs no tag</source>
      <translation>无需标记</translation>
    </message>
    <message>
      <source>Negates, forbids or refuses.</source>
      <translation>表示否定、禁止或拒绝。</translation>
    </message>
    <message>
      <source>New dialog</source>
      <translation>新建对话</translation>
    </message>
    <message>
      <source>New dialog {title}</source>
      <translation>新建对话“{title}”</translation>
    </message>
    <message>
      <source>New dialog…</source>
      <translation>新建对话…</translation>
    </message>
    <message>
      <source>New project</source>
      <translation>新建项目</translation>
    </message>
    <message>
      <source>New project…</source>
      <translation>新建项目…</translation>
    </message>
    <message>
      <source>New tags</source>
      <translation>新标记</translation>
    </message>
    <message>
      <source>New to the lexicon</source>
      <translation>词典未收</translation>
    </message>
    <message>
      <source>New turn, as A: text</source>
      <translation>新话轮，格式为“A: 文本”</translation>
    </message>
    <message>
      <source>Newest first</source>
      <translation>最新的在前</translation>
    </message>
    <message>
      <source>Newly added</source>
      <translation>新添加</translation>
    </message>
    <message>
      <source>Next dialog</source>
      <translation>下一段对话</translation>
    </message>
    <message>
      <source>Next doubtful word</source>
      <translation>下一个存疑词</translation>
    </message>
    <message>
      <source>Next filter: all, ambiguous, unused, newly added</source>
      <translation>切换筛选：全部、有歧义、未使用、新添加</translation>
    </message>
    <message>
      <source>Next filter: all, without a tree, drafts, complete</source>
      <translation>切换筛选：全部、无句法树、草稿、已完成</translation>
    </message>
    <message>
      <source>Next flag</source>
      <translation>下一个旗标</translation>
    </message>
    <message>
      <source>Next new word</source>
      <translation>下一个新词</translation>
    </message>
    <message>
      <source>Next order of the hits</source>
      <translation>切换检索结果排序</translation>
    </message>
    <message>
      <source>Next order of the senses</source>
      <translation>切换义项排序</translation>
    </message>
    <message>
      <source>Next set: POS, semantic classes, phrase labels</source>
      <translation>切换标记集：词性、语义类、短语标记</translation>
    </message>
    <message>
      <source>Next tab of this page</source>
      <translation>本页的下一个选项卡</translation>
    </message>
    <message>
      <source>Next tag set</source>
      <translation>下一个标记集</translation>
    </message>
    <message>
      <source>Next turn</source>
      <translation>下一个话轮</translation>
    </message>
    <message>
      <source>Next unconfirmed word</source>
      <translation>下一个未确认的词</translation>
    </message>
    <message>
      <source>Next way of counting</source>
      <translation>切换统计方式</translation>
    </message>
    <message>
      <source>Next word</source>
      <translation>下一个词</translation>
    </message>
    <message>
      <source>No backup was made, so the project was not upgraded.</source>
      <translation>未能备份，因此项目没有升级。</translation>
    </message>
    <message>
      <source>No backup was made.</source>
      <translation>未创建备份。</translation>
    </message>
    <message>
      <source>No copy was saved as {path}: {reason}.</source>
      <translation>未能将副本保存为 {path}：{reason}。</translation>
    </message>
    <message>
      <source>No copy was saved.</source>
      <translation>未保存副本。</translation>
    </message>
    <message>
      <source>No dialog is assigned to you.</source>
      <translation>没有分配给你的对话。</translation>
    </message>
    <message>
      <source>No dialog is open.</source>
      <translation>没有打开的对话。</translation>
    </message>
    <message>
      <source>No dialog is selected.</source>
      <translation>没有选中对话。</translation>
    </message>
    <message>
      <source>No dialog was made.</source>
      <translation>未创建对话。</translation>
    </message>
    <message>
      <source>No dialogs.</source>
      <translation>没有对话。</translation>
    </message>
    <message>
      <source>No example is selected.</source>
      <translation>未选中例子。</translation>
    </message>
    <message>
      <source>No imported column is named {heading}.</source>
      <translation>没有名为 {heading} 的导入列。</translation>
    </message>
    <message>
      <source>No layer is selected.</source>
      <translation>没有选中标注层。</translation>
    </message>
    <message>
      <source>No model is trained yet. F5 trains.</source>
      <translation>还没有训练好的模型。按 F5 训练。</translation>
    </message>
    <message>
      <source>No open suspect is selected.</source>
      <translation>未选择待处理的疑似错误。</translation>
    </message>
    <message>
      <source>No other layer is of the same kind as {name}.</source>
      <translation>没有与 {name} 同类的其他标注层。</translation>
    </message>
    <message>
      <source>No other use is confirmed yet.</source>
      <translation>还没有其他已确认的用例。</translation>
    </message>
    <message>
      <source>No parent</source>
      <translation>无上级</translation>
    </message>
    <message>
      <source>No phrase is selected.</source>
      <translation>未选择短语。</translation>
    </message>
    <message>
      <source>No phrase of this tree is doubtful.</source>
      <translation>这棵树没有存疑的短语。</translation>
    </message>
    <message>
      <source>No project was made.</source>
      <translation>未创建项目。</translation>
    </message>
    <message>
      <source>No project was made. Remove the file here; File &gt; Import has more ways to read it.</source>
      <translation>未创建项目。请在此移除该文件；“文件 &gt; 导入”有更多读取方式。</translation>
    </message>
    <message>
      <source>No reference</source>
      <translation>不用参考项目</translation>
    </message>
    <message>
      <source>No run has had enough data to hold some out yet.</source>
      <translation>还没有哪次训练的数据多到可以留出一部分。</translation>
    </message>
    <message>
      <source>No run is selected.</source>
      <translation>未选择训练记录。</translation>
    </message>
    <message>
      <source>No sense is here. Ctrl+N adds one, and confirmed words add theirs.</source>
      <translation>这里没有义项。按 Ctrl+N 添加；确认词时也会自动添加。</translation>
    </message>
    <message>
      <source>No sense is selected.</source>
      <translation>未选择义项。</translation>
    </message>
    <message>
      <source>No sense is suggested for {word}.</source>
      <translation>“{word}”没有建议的义项。</translation>
    </message>
    <message>
      <source>No suggestion has changed.</source>
      <translation>没有建议发生改变。</translation>
    </message>
    <message>
      <source>No tag is selected.</source>
      <translation>未选择标记。</translation>
    </message>
    <message>
      <source>No thanks</source>
      <translation>不用了</translation>
    </message>
    <message>
      <source>No tree yet. Select words and type a label.</source>
      <translation>还没有句法树。请选中词语并输入短语标记。</translation>
    </message>
    <message>
      <source>No tree yet. Space proposes one; or select words and type a label.</source>
      <translation>还没有句法树。按空格键生成建议，或选中词语后输入标记。</translation>
    </message>
    <message>
      <source>No turn follows this one.</source>
      <translation>后面没有话轮了。</translation>
    </message>
    <message>
      <source>No turn is here. Change the filter, or type a dialog on the Annotate page.</source>
      <translation>这里没有话轮。请更改筛选条件，或在标注页输入对话。</translation>
    </message>
    <message>
      <source>No turns.</source>
      <translation>没有话轮。</translation>
    </message>
    <message>
      <source>No word follows this one.</source>
      <translation>后面没有词了。</translation>
    </message>
    <message>
      <source>No word has this sense.</source>
      <translation>此义项没有用例。</translation>
    </message>
    <message>
      <source>No word is being inspected.</source>
      <translation>当前没有查看任何词。</translation>
    </message>
    <message>
      <source>No word is confirmed in this sense.</source>
      <translation>还没有词被确认为这个义项。</translation>
    </message>
    <message>
      <source>No word of a dialog is selected here.</source>
      <translation>这里没有选中对话中的词。</translation>
    </message>
    <message>
      <source>Nobody</source>
      <translation>无人</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Note on a turn</source>
      <translation>编辑话轮备注</translation>
    </message>
    <message>
      <source>Note on a word</source>
      <translation>编辑词的备注</translation>
    </message>
    <message>
      <source>Note on the turn</source>
      <translation>话轮的备注</translation>
    </message>
    <message>
      <source>Note on the turn…</source>
      <translation>给话轮加备注…</translation>
    </message>
    <message>
      <source>Note on the word…</source>
      <translation>给词加备注…</translation>
    </message>
    <message>
      <source>Note on {form}</source>
      <translation>“{form}”的备注</translation>
    </message>
    <message>
      <source>Note: {note}</source>
      <translation>备注：{note}</translation>
    </message>
    <message>
      <source>Notes and flags</source>
      <translation>备注与旗标</translation>
    </message>
    <message>
      <source>Nothing can be edited while the project is held still for reading.</source>
      <translation>项目正锁定以供读取，暂时不能编辑。</translation>
    </message>
    <message>
      <source>Nothing confirmed occurs often enough. Tick “With unconfirmed” to count the rest.</source>
      <translation>已确认的内容出现次数都不够。勾选“含未确认”可统计其余部分。</translation>
    </message>
    <message>
      <source>Nothing has been counted.</source>
      <translation>还没有统计结果。</translation>
    </message>
    <message>
      <source>Nothing has been edited yet.</source>
      <translation>还没有任何编辑。</translation>
    </message>
    <message>
      <source>Nothing is confirmed yet.</source>
      <translation>还没有已确认的内容。</translation>
    </message>
    <message>
      <source>Nothing is doubtful in {layer}.</source>
      <translation>{layer} 中没有存疑之处。</translation>
    </message>
    <message>
      <source>Nothing is here. The bank fills as you mark trees complete.</source>
      <translation>这里还没有内容。句法树标为完成后会自动列入。</translation>
    </message>
    <message>
      <source>Nothing is in the queue. Confirm more words, and Ctrl+R looks again.</source>
      <translation>暂无疑似错误。确认更多的词后，按 Ctrl+R 重新查找。</translation>
    </message>
    <message>
      <source>Nothing is left to cut as {words}.</source>
      <translation>没有需要切分为 {words} 的地方了。</translation>
    </message>
    <message>
      <source>Nothing looks more likely wrong than right. F3 shows the weaker doubts.</source>
      <translation>没有多半有误的地方。按 F3 显示可能性较小的疑似错误。</translation>
    </message>
    <message>
      <source>Nothing matches.</source>
      <translation>没有匹配项。</translation>
    </message>
    <message>
      <source>Nothing occurs often enough.</source>
      <translation>没有达到最低频次的项目。</translation>
    </message>
    <message>
      <source>Nothing that is confirmed tells the two apart yet.</source>
      <translation>已确认的内容还不足以区分这两个义项。</translation>
    </message>
    <message>
      <source>Nothing was handed out.</source>
      <translation>未分发任何内容。</translation>
    </message>
    <message>
      <source>Nothing was imported from it.</source>
      <translation>未从中导入任何内容。</translation>
    </message>
    <message>
      <source>Nothing was merged.</source>
      <translation>未合并任何内容。</translation>
    </message>
    <message>
      <source>Nothing was restored.</source>
      <translation>未恢复任何内容。</translation>
    </message>
    <message>
      <source>Nothing was written.</source>
      <translation>未写入任何内容。</translation>
    </message>
    <message>
      <source>Nothing yet. The Annotate page fills the layer.</source>
      <translation>还没有内容。请在标注页填写。</translation>
    </message>
    <message>
      <source>Now</source>
      <translation>此刻</translation>
    </message>
    <message>
      <source>Number of the dialog</source>
      <translation>对话编号</translation>
    </message>
    <message>
      <source>Number of the turn</source>
      <translation>话轮编号</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>确定</translation>
    </message>
    <message>
      <source>On</source>
      <translation>比较项</translation>
    </message>
    <message>
      <source>On a server the annotator is the user who connects: {user}.</source>
      <translation>在服务器上，标注员就是连接所用的用户：{user}。</translation>
    </message>
    <message>
      <source>One of {names} should stand here. To find the text as typed, start it with a backslash.</source>
      <translation>此处应为 {names} 之一。要按原样查找文本，请在开头加反斜杠。</translation>
    </message>
    <message>
      <source>Only a confirmed word can be pinned as an example.</source>
      <translation>只有已确认的词才能固定为例句。</translation>
    </message>
    <message>
      <source>Only a hit that is a whole word, or has a target, can be retagged.</source>
      <translation>只有完整的词或带目标词的检索结果才能重新标注。</translation>
    </message>
    <message>
      <source>Only a manager can add and remove people.</source>
      <translation>只有管理员才能添加和移除成员。</translation>
    </message>
    <message>
      <source>Only a manager can assign dialogs.</source>
      <translation>只有管理员才能分配对话。</translation>
    </message>
    <message>
      <source>Only a manager can delete dialogs.</source>
      <translation>只有管理员才能删除对话。</translation>
    </message>
    <message>
      <source>Only a manager can do that.</source>
      <translation>只有管理员可以这样做。</translation>
    </message>
    <message>
      <source>Only a phrase label can be a clause.</source>
      <translation>只有短语标记可以设为小句。</translation>
    </message>
    <message>
      <source>Only a project on a server has users. `hualun copy` puts one there.</source>
      <translation>只有服务器上的项目才有成员。可用 `hualun copy` 把项目放到服务器上。</translation>
    </message>
    <message>
      <source>Only a user with CREATEROLE can make a login or set another's password.</source>
      <translation>只有具备 CREATEROLE 权限的用户才能新建账号或设置他人的密码。</translation>
    </message>
    <message>
      <source>Only in this dialog</source>
      <translation>仅限本对话</translation>
    </message>
    <message>
      <source>Only modifies a noun and cannot be a predicate without 的.</source>
      <translation>只修饰名词，不加“的”不能作谓语。</translation>
    </message>
    <message>
      <source>Only shows that the speaker has heard or understood.</source>
      <translation>只表示听到了或明白了。</translation>
    </message>
    <message>
      <source>Only the manager who added {user} can change their role.</source>
      <translation>只有添加 {user} 的管理员才能更改其角色。</translation>
    </message>
    <message>
      <source>Only where, such as speaker="A"</source>
      <translation>限定条件，如 speaker="A"</translation>
    </message>
    <message>
      <source>Open a backup as a new project, beside this one</source>
      <translation>将备份作为新项目打开，存放在此项目旁</translation>
    </message>
    <message>
      <source>Open a project</source>
      <translation>打开项目</translation>
    </message>
    <message>
      <source>Open a project…</source>
      <translation>打开项目…</translation>
    </message>
    <message>
      <source>Open a recent project…</source>
      <translation>打开最近的项目…</translation>
    </message>
    <message>
      <source>Opens the call, or says or asks who is speaking.</source>
      <translation>开始通话，或说明、询问说话人是谁。</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>排序</translation>
    </message>
    <message>
      <source>Other programs' JSON</source>
      <translation>其他程序的 JSON</translation>
    </message>
    <message>
      <source>Other uses</source>
      <translation>其他用例</translation>
    </message>
    <message>
      <source>Other uses · {waiting:,} unconfirmed</source>
      <translation>其他用例 · {waiting:,} 个未确认</translation>
    </message>
    <message>
      <source>Other ways…</source>
      <translation>其他方式…</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Overlaps {speaker} for {seconds:g} s</source>
      <translation>与 {speaker} 重叠 {seconds:g} 秒</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>概览</translation>
    </message>
    <message>
      <source>POS</source>
      <translation>词性</translation>
    </message>
    <message>
      <source>POS of {form}</source>
      <translation>{form} 的词性</translation>
    </message>
    <message>
      <source>POS tag</source>
      <translation>词性标记</translation>
    </message>
    <message>
      <source>POS tags</source>
      <translation>词性标记</translation>
    </message>
    <message>
      <source>POS, sem: how well a sense's POS and class fit here. fused: their mix, α×POS + (1−α)×sem.</source>
      <translation>词性、语义：义项的词性和语义类在此处各有多合适。融合：两者的加权和，α×词性 + (1−α)×语义。</translation>
    </message>
    <message>
      <source>POS-ambiguous</source>
      <translation>词性歧义词</translation>
    </message>
    <message>
      <source>POS/class</source>
      <translation>词性/语义类</translation>
    </message>
    <message>
      <source>Page down</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Page up</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Parent</source>
      <translation>上级</translation>
    </message>
    <message>
      <source>Parent…</source>
      <translation>上级…</translation>
    </message>
    <message>
      <source>Parts by</source>
      <translation>划分依据</translation>
    </message>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Penn trees</source>
      <translation>宾州树库格式</translation>
    </message>
    <message>
      <source>Per 1,000</source>
      <translation>每千</translation>
    </message>
    <message>
      <source>Per cent</source>
      <translation>百分比</translation>
    </message>
    <message>
      <source>Phrase</source>
      <translation>短语</translation>
    </message>
    <message>
      <source>Phrase bank</source>
      <translation>树库短语表</translation>
    </message>
    <message>
      <source>Phrase labels</source>
      <translation>短语标记</translation>
    </message>
    <message>
      <source>Phrases can be nested at most {depth} deep.</source>
      <translation>短语最多嵌套 {depth} 层。</translation>
    </message>
    <message>
      <source>Pin an example</source>
      <translation>固定例句</translation>
    </message>
    <message>
      <source>Pin the selected use as an example</source>
      <translation>把所选用例固定为例句</translation>
    </message>
    <message>
      <source>Pin the use</source>
      <translation>固定此用例</translation>
    </message>
    <message>
      <source>Pin the word as an example, or unpin it</source>
      <translation>将该词固定为例句／取消固定</translation>
    </message>
    <message>
      <source>Pinned as an example of its sense.</source>
      <translation>已固定为该义项的例句。</translation>
    </message>
    <message>
      <source>Pinned examples</source>
      <translation>固定例句</translation>
    </message>
    <message>
      <source>Pinyin</source>
      <translation>拼音</translation>
    </message>
    <message>
      <source>Places something in space or in a sequence relative to another word.</source>
      <translation>相对于另一个词，表示空间位置或先后次序。</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>播放</translation>
    </message>
    <message>
      <source>Play on from the playhead</source>
      <translation>从播放位置继续播放</translation>
    </message>
    <message>
      <source>Play slower, or at full speed again</source>
      <translation>放慢，或恢复原速</translation>
    </message>
    <message>
      <source>Play the turn, or stop</source>
      <translation>播放话轮／停止</translation>
    </message>
    <message>
      <source>Play the word</source>
      <translation>播放该词</translation>
    </message>
    <message>
      <source>Playing needs Hualun's audio extra. To get it: {command}</source>
      <translation>播放需要 Hualun 的 audio 可选组件。安装命令：{command}</translation>
    </message>
    <message>
      <source>Playing needs a system library: {error}</source>
      <translation>播放需要一个系统库：{error}</translation>
    </message>
    <message>
      <source>Plot</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>Points at a thing or manner, or at any or some other one.</source>
      <translation>指示某个事物或方式，也可任指或另指。</translation>
    </message>
    <message>
      <source>Praat TextGrid</source>
      <translation>Praat TextGrid</translation>
    </message>
    <message>
      <source>Preparing the preview</source>
      <translation>正在生成预览</translation>
    </message>
    <message>
      <source>Previous dialog</source>
      <translation>上一段对话</translation>
    </message>
    <message>
      <source>Previous doubtful word</source>
      <translation>上一个存疑词</translation>
    </message>
    <message>
      <source>Previous tab of this page</source>
      <translation>本页的上一个选项卡</translation>
    </message>
    <message>
      <source>Previous turn</source>
      <translation>上一个话轮</translation>
    </message>
    <message>
      <source>Previous word</source>
      <translation>上一个词</translation>
    </message>
    <message>
      <source>Problem</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Problems</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进展</translation>
    </message>
    <message>
      <source>Proposed</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Proposes a time, a place or a plan. Invitations, offers and counter-proposals count.</source>
      <translation>提出时间、地点或方案，包括邀请、主动帮忙和另提建议。</translation>
    </message>
    <message>
      <source>Put the selected tags under a parent…</source>
      <translation>为所选标记指定上级…</translation>
    </message>
    <message>
      <source>Put {tags} under a tag or a group</source>
      <translation>把 {tags} 归到某个标记或分组之下</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Raises the matter to be arranged or changed, and proposes nothing definite yet.</source>
      <translation>提出要安排或更改的事，但还没有具体的提议。</translation>
    </message>
    <message>
      <source>Rare sense</source>
      <translation>罕见义项</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>学习率</translation>
    </message>
    <message>
      <source>Read a hand-out</source>
      <translation>读取分发包</translation>
    </message>
    <message>
      <source>Read a hand-out first.</source>
      <translation>请先读取分发包。</translation>
    </message>
    <message>
      <source>Read a hand-out that has come back…</source>
      <translation>读取交回的分发包…</translation>
    </message>
    <message>
      <source>Read a hand-out…</source>
      <translation>读取分发包…</translation>
    </message>
    <message>
      <source>Read as</source>
      <translation>读作</translation>
    </message>
    <message>
      <source>Read {column} as</source>
      <translation>将 {column} 读作</translation>
    </message>
    <message>
      <source>Reading the columns</source>
      <translation>正在读取各列</translation>
    </message>
    <message>
      <source>Reading the hand-out</source>
      <translation>正在读取分发包</translation>
    </message>
    <message>
      <source>Reading the trees</source>
      <translation>正在读取句法树</translation>
    </message>
    <message>
      <source>Reading…</source>
      <translation>正在读取…</translation>
    </message>
    <message>
      <source>Recent projects</source>
      <translation>最近的项目</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redoing</source>
      <translation>正在重做</translation>
    </message>
    <message>
      <source>Redone: {name}</source>
      <translation>已重做：{name}</translation>
    </message>
    <message>
      <source>Relabel a phrase</source>
      <translation>更改短语标记</translation>
    </message>
    <message>
      <source>Relabel {label}</source>
      <translation>将 {label} 改为</translation>
    </message>
    <message>
      <source>Relates two words or clauses by addition, choice, cause, contrast or condition.</source>
      <translation>以并列、选择、因果、转折或条件关系连接两个词或小句。</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>去掉</translation>
    </message>
    <message>
      <source>Remove the filter</source>
      <translation>取消筛选</translation>
    </message>
    <message>
      <source>Remove the label</source>
      <translation>去掉标签</translation>
    </message>
    <message>
      <source>Remove the span</source>
      <translation>去掉片段</translation>
    </message>
    <message>
      <source>Rename a dialog to {title}</source>
      <translation>将对话重命名为“{title}”</translation>
    </message>
    <message>
      <source>Rename it, with {count}</source>
      <translation>重命名，涉及 {count}</translation>
    </message>
    <message>
      <source>Rename or describe the layer…</source>
      <translation>重命名或描述标注层…</translation>
    </message>
    <message>
      <source>Rename or describe the tag…</source>
      <translation>修改标记的名称或说明…</translation>
    </message>
    <message>
      <source>Rename the dialog…</source>
      <translation>重命名对话…</translation>
    </message>
    <message>
      <source>Rename {old} to {new}</source>
      <translation>将 {old} 重命名为 {new}</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Respell the entry, or merge it into another…</source>
      <translation>修改词形，或并入其他词条…</translation>
    </message>
    <message>
      <source>Respell {form}, in the lexicon and wherever it is tagged</source>
      <translation>修改“{form}”的词形，词典和已标注之处一并更改</translation>
    </message>
    <message>
      <source>Respell {old} as {new}</source>
      <translation>将词形“{old}”改为“{new}”</translation>
    </message>
    <message>
      <source>Rest per 1,000</source>
      <translation>其余每千</translation>
    </message>
    <message>
      <source>Restore a backup…</source>
      <translation>恢复备份…</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Retag the hits of a search</source>
      <translation>重新标注检索结果</translation>
    </message>
    <message>
      <source>Retag this hit…</source>
      <translation>重新标注此条结果…</translation>
    </message>
    <message>
      <source>Retag {count}</source>
      <translation>重新标注 {count}</translation>
    </message>
    <message>
      <source>Retag {hits} as</source>
      <translation>将 {hits}重新标注为</translation>
    </message>
    <message>
      <source>Retagged {words}. Undo takes them all back.</source>
      <translation>已重新标注 {words}，可一步撤销。</translation>
    </message>
    <message>
      <source>Retagging</source>
      <translation>正在重新标注</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>审校</translation>
    </message>
    <message>
      <source>Review page</source>
      <translation>审校页</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Run the experiment</source>
      <translation>运行实验</translation>
    </message>
    <message>
      <source>Run the experiment first.</source>
      <translation>请先运行实验。</translation>
    </message>
    <message>
      <source>Run the open test</source>
      <translation>运行开放测试</translation>
    </message>
    <message>
      <source>Run trains on some dialogs and tests on the rest.</source>
      <translation>点击“运行”，用部分对话训练，用其余对话测试。</translation>
    </message>
    <message>
      <source>Runs</source>
      <translation>训练记录</translation>
    </message>
    <message>
      <source>S&amp;how</source>
      <translation>显示(&amp;H)</translation>
    </message>
    <message>
      <source>SRT subtitles</source>
      <translation>SRT 字幕</translation>
    </message>
    <message>
      <source>Save a copy</source>
      <translation>保存副本</translation>
    </message>
    <message>
      <source>Save a copy…</source>
      <translation>保存副本…</translation>
    </message>
    <message>
      <source>Save as</source>
      <translation>另存为</translation>
    </message>
    <message>
      <source>Save the counts…</source>
      <translation>保存统计…</translation>
    </message>
    <message>
      <source>Save the plot as a picture…</source>
      <translation>把图保存为图片…</translation>
    </message>
    <message>
      <source>Save the plot…</source>
      <translation>保存图表…</translation>
    </message>
    <message>
      <source>Save the table…</source>
      <translation>保存表格…</translation>
    </message>
    <message>
      <source>Save the tags' frequencies…</source>
      <translation>保存标记频次…</translation>
    </message>
    <message>
      <source>Save the tree as a picture…</source>
      <translation>将句法树保存为图片…</translation>
    </message>
    <message>
      <source>Save to a file…</source>
      <translation>保存到文件…</translation>
    </message>
    <message>
      <source>Saved run</source>
      <translation>训练记录</translation>
    </message>
    <message>
      <source>Say which part to compare with the rest, such as speaker="A".</source>
      <translation>请指定与其余语料比较的部分，如 speaker="A"。</translation>
    </message>
    <message>
      <source>Saying or sending something, and the means of doing so.</source>
      <translation>说出或发送信息，以及所用的手段。</translation>
    </message>
    <message>
      <source>Says that something is possible, allowed or likely, or how sure it is.</source>
      <translation>表示某事可能、获准或很可能发生，或表示把握的大小。</translation>
    </message>
    <message>
      <source>Says that something is required or ought to be done.</source>
      <translation>表示某事必须做或应该做。</translation>
    </message>
    <message>
      <source>Says that something is wanted or is going to happen.</source>
      <translation>表示想要做或将要做某事。</translation>
    </message>
    <message>
      <source>Says what the speaker will do.</source>
      <translation>说明自己将要做什么。</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>检索</translation>
    </message>
    <message>
      <source>Search again</source>
      <translation>重新检索</translation>
    </message>
    <message>
      <source>Search for the word</source>
      <translation>检索该词</translation>
    </message>
    <message>
      <source>Search for the words first.</source>
      <translation>请先搜索这些词。</translation>
    </message>
    <message>
      <source>Search page</source>
      <translation>检索页</translation>
    </message>
    <message>
      <source>Searching</source>
      <translation>正在检索</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Sees the word, its characters and both sides of it. It needs no download.</source>
      <translation>参考词本身、其中的字和左右两侧的上下文。无需下载。</translation>
    </message>
    <message>
      <source>Segmentation</source>
      <translation>分词</translation>
    </message>
    <message>
      <source>Segmented otherwise elsewhere</source>
      <translation>别处分词不同</translation>
    </message>
    <message>
      <source>Select all the words</source>
      <translation>选择全部词</translation>
    </message>
    <message>
      <source>Select by dragging or with Shift and the arrows, and give a digit or a name. = sets a value, Backspace removes a span, and Enter confirms the turn's spans.</source>
      <translation>拖动鼠标或用 Shift 加方向键选择，再按数字或输入名称。= 填写取值，Backspace 去掉片段，Enter 确认本话轮的片段。</translation>
    </message>
    <message>
      <source>Select some uses first.</source>
      <translation>请先选择用例。</translation>
    </message>
    <message>
      <source>Select the first word</source>
      <translation>选择第一个词</translation>
    </message>
    <message>
      <source>Select the last word</source>
      <translation>选择最后一个词</translation>
    </message>
    <message>
      <source>Select the next doubtful or changed phrase</source>
      <translation>选中下一个存疑或有变动的短语</translation>
    </message>
    <message>
      <source>Select the next word</source>
      <translation>选择下一个词</translation>
    </message>
    <message>
      <source>Select the phrase above</source>
      <translation>选择上层短语</translation>
    </message>
    <message>
      <source>Select the previous doubtful or changed phrase</source>
      <translation>选中上一个存疑或有变动的短语</translation>
    </message>
    <message>
      <source>Select the previous word</source>
      <translation>选择上一个词</translation>
    </message>
    <message>
      <source>Select what is below</source>
      <translation>选择下层成分</translation>
    </message>
    <message>
      <source>Selected: {text}</source>
      <translation>已选：{text}</translation>
    </message>
    <message>
      <source>Semantic class</source>
      <translation>语义类</translation>
    </message>
    <message>
      <source>Semantic classes</source>
      <translation>语义类</translation>
    </message>
    <message>
      <source>Semantic hidden units</source>
      <translation>语义隐层单元数</translation>
    </message>
    <message>
      <source>Sense</source>
      <translation>义项</translation>
    </message>
    <message>
      <source>Sense inspector</source>
      <translation>义项分析</translation>
    </message>
    <message>
      <source>Sense missing</source>
      <translation>缺少义项</translation>
    </message>
    <message>
      <source>Sense of {form}: type its {what}</source>
      <translation>“{form}”的义项：请输入{what}</translation>
    </message>
    <message>
      <source>Senses</source>
      <translation>义项</translation>
    </message>
    <message>
      <source>Sequences</source>
      <translation>话轮序列</translation>
    </message>
    <message>
      <source>Set {layer}</source>
      <translation>设置 {layer}</translation>
    </message>
    <message>
      <source>Settle a disagreement</source>
      <translation>裁定分歧</translation>
    </message>
    <message>
      <source>Settle the conflict for the project or for the hand-out</source>
      <translation>裁定冲突：采用项目或分发包的版本</translation>
    </message>
    <message>
      <source>Several whole sentences that are bracketed as one unit.</source>
      <translation>作为一个单位括起来的几个完整句子。</translation>
    </message>
    <message>
      <source>Several words that act together as one adverb.</source>
      <translation>合起来相当于一个副词的几个词。</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>贡献</translation>
    </message>
    <message>
      <source>Share held out</source>
      <translation>留出比例</translation>
    </message>
    <message>
      <source>Show a layer, and work on it</source>
      <translation>显示一个标注层并开始标注</translation>
    </message>
    <message>
      <source>Show or hide a layer</source>
      <translation>显示或隐藏标注层</translation>
    </message>
    <message>
      <source>Show or hide a layer…</source>
      <translation>显示或隐藏标注层…</translation>
    </message>
    <message>
      <source>Show or hide the layer</source>
      <translation>显示或隐藏此标注层</translation>
    </message>
    <message>
      <source>Show or hide the suspects that are probably right</source>
      <translation>显示或隐藏多半没错的疑似错误</translation>
    </message>
    <message>
      <source>Show the examples, the trials or the activations</source>
      <translation>显示例子、假设或激活值</translation>
    </message>
    <message>
      <source>Show the row's hits</source>
      <translation>显示本行的检索结果</translation>
    </message>
    <message>
      <source>Show the word in its dialog</source>
      <translation>在对话中查看该词</translation>
    </message>
    <message>
      <source>Show the word's lexicon entry</source>
      <translation>查看该词的词条</translation>
    </message>
    <message>
      <source>Show the word's tree</source>
      <translation>查看该词所在的句法树</translation>
    </message>
    <message>
      <source>Shown</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Shows what part a phrase plays in a larger one.</source>
      <translation>标明短语在更大的结构中充当什么成分。</translation>
    </message>
    <message>
      <source>Singly</source>
      <translation>单个</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>缩小文字</translation>
    </message>
    <message>
      <source>Somebody has changed the turn that you are in.</source>
      <translation>有人修改了你所在的话轮。</translation>
    </message>
    <message>
      <source>Somebody has removed the turn that you were in.</source>
      <translation>有人删除了你所在的话轮。</translation>
    </message>
    <message>
      <source>Sou&amp;nd</source>
      <translation>声音(&amp;N)</translation>
    </message>
    <message>
      <source>Space: the last turn ends now. Backspace: back. Esc: stop.</source>
      <translation>Space：最后一个话轮此刻结束。Backspace：后退。Esc：停止。</translation>
    </message>
    <message>
      <source>Space: the turn under the cursor starts now. Backspace: back. Esc: stop.</source>
      <translation>Space：光标所在话轮此刻开始。Backspace：后退。Esc：停止。</translation>
    </message>
    <message>
      <source>Spaces</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>Spaces are pauses</source>
      <translation>空格表示停顿</translation>
    </message>
    <message>
      <source>Spaces mark words</source>
      <translation>空格表示词界</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>说话人</translation>
    </message>
    <message>
      <source>Speaker's name</source>
      <translation>说话人姓名</translation>
    </message>
    <message>
      <source>Speed {speed:.0%}</source>
      <translation>速度 {speed:.0%}</translation>
    </message>
    <message>
      <source>Split a turn</source>
      <translation>拆分话轮</translation>
    </message>
    <message>
      <source>Split a word</source>
      <translation>拆分词</translation>
    </message>
    <message>
      <source>Split or merge everywhere…</source>
      <translation>全部拆分或合并…</translation>
    </message>
    <message>
      <source>Split or merge the hits…</source>
      <translation>拆分或合并命中项…</translation>
    </message>
    <message>
      <source>Split the turn before this word</source>
      <translation>在此词前拆分话轮</translation>
    </message>
    <message>
      <source>Split the word</source>
      <translation>拆分该词</translation>
    </message>
    <message>
      <source>Split where?</source>
      <translation>在哪里拆分？</translation>
    </message>
    <message>
      <source>Splits</source>
      <translation>划分次数</translation>
    </message>
    <message>
      <source>Spreadsheet transcript</source>
      <translation>转写表格</translation>
    </message>
    <message>
      <source>Stands before a verb phrase and says that it is possible, needed or wanted.</source>
      <translation>用在动词短语之前，表示可能、必要或意愿。</translation>
    </message>
    <message>
      <source>Stands for a person, thing, place or manner, or points at one.</source>
      <translation>代替或指示人、事物、处所或方式。</translation>
    </message>
    <message>
      <source>Stands for, points at or asks about something.</source>
      <translation>起代替、指示或疑问作用。</translation>
    </message>
    <message>
      <source>Stands outside the clause as a call, a reaction or a hesitation.</source>
      <translation>独立于小句之外，表示呼唤、反应或犹豫。</translation>
    </message>
    <message>
      <source>Start a dialog first.</source>
      <translation>请先新建对话。</translation>
    </message>
    <message>
      <source>Start an adjudication project…</source>
      <translation>新建裁定项目…</translation>
    </message>
    <message>
      <source>Start of the dialog</source>
      <translation>对话开头</translation>
    </message>
    <message>
      <source>Start of the turn</source>
      <translation>话轮开头</translation>
    </message>
    <message>
      <source>Start the span a character earlier</source>
      <translation>片段起点前移一字</translation>
    </message>
    <message>
      <source>Start the span a character later</source>
      <translation>片段起点后移一字</translation>
    </message>
    <message>
      <source>Start the turn at the playhead</source>
      <translation>以播放位置为话轮开始</translation>
    </message>
    <message>
      <source>Start the turn earlier</source>
      <translation>提前话轮的开始</translation>
    </message>
    <message>
      <source>Start the turn later</source>
      <translation>推后话轮的开始</translation>
    </message>
    <message>
      <source>Start time</source>
      <translation>开始时间</translation>
    </message>
    <message>
      <source>Starter data: a model-written, model-labelled stand-in</source>
      <translation>示例数据：由模型编写并标注的替代语料</translation>
    </message>
    <message>
      <source>Starter project</source>
      <translation>示例项目</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop what runs in the background</source>
      <translation>停止后台任务</translation>
    </message>
    <message>
      <source>SubStation subtitles</source>
      <translation>SubStation 字幕</translation>
    </message>
    <message>
      <source>Suggest from</source>
      <translation>建议的来源</translation>
    </message>
    <message>
      <source>Suggest with this run</source>
      <translation>用此训练记录给出建议</translation>
    </message>
    <message>
      <source>Suggested</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Suggested from the reference {name}.</source>
      <translation>建议来自参考项目 {name}。</translation>
    </message>
    <message>
      <source>Suggested from the starter, which is model-labelled.</source>
      <translation>建议来自示例项目，其标注由模型完成。</translation>
    </message>
    <message>
      <source>Suggested instead</source>
      <translation>建议变为</translation>
    </message>
    <message>
      <source>Suggestions are hidden in blind mode, so they cannot be confirmed in bulk.</source>
      <translation>盲标模式下建议已隐藏，不能批量确认。</translation>
    </message>
    <message>
      <source>Suggestions are hidden in blind mode.</source>
      <translation>盲标模式下不显示建议。</translation>
    </message>
    <message>
      <source>Suggestions are made without the reference. {problem}</source>
      <translation>建议未使用参考项目。{problem}</translation>
    </message>
    <message>
      <source>Suggestions keep to a locked set, and a new tag takes a second step.</source>
      <translation>锁定后，建议只用集内标记，新增标记须再确认一步。</translation>
    </message>
    <message>
      <source>Suspects</source>
      <translation>疑似错误</translation>
    </message>
    <message>
      <source>Syntax trees</source>
      <translation>句法树</translation>
    </message>
    <message>
      <source>Table 1: ambiguity</source>
      <translation>歧义统计</translation>
    </message>
    <message>
      <source>Table 2: sense selection</source>
      <translation>义项选择正确率</translation>
    </message>
    <message>
      <source>Table 2: sense selection (%)</source>
      <translation>义项选择正确率（%）</translation>
    </message>
    <message>
      <source>Table 4: characters classed right (%)</source>
      <translation>字分类正确率（%）</translation>
    </message>
    <message>
      <source>Table 4: chunker sizes</source>
      <translation>语块模型的规模</translation>
    </message>
    <message>
      <source>Tables 2 and 4 and the chunking test are averaged over this many random splits</source>
      <translation>义项选择和语块识别的各项实验按此次数随机划分，取平均值</translation>
    </message>
    <message>
      <source>Tables are saved as .csv, .tsv or .xlsx, and {name} is none of them.</source>
      <translation>表格只能存为 .csv、.tsv 或 .xlsx，{name} 不是其中之一。</translation>
    </message>
    <message>
      <source>Tag frequencies</source>
      <translation>标记频次</translation>
    </message>
    <message>
      <source>Tag set</source>
      <translation>标记集</translation>
    </message>
    <message>
      <source>Tag set table</source>
      <translation>标记集表格</translation>
    </message>
    <message>
      <source>Tag sets</source>
      <translation>标记集</translation>
    </message>
    <message>
      <source>Tag such marks from now on</source>
      <translation>从现在起给这类符号加标记</translation>
    </message>
    <message>
      <source>Tagged otherwise elsewhere</source>
      <translation>别处标注不同</translation>
    </message>
    <message>
      <source>Tagged text</source>
      <translation>标注文本</translation>
    </message>
    <message>
      <source>Tagged words</source>
      <translation>带标记的词</translation>
    </message>
    <message>
      <source>Tags</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>Tags come with what you import or type.</source>
      <translation>标记随导入或输入的内容而来。</translation>
    </message>
    <message>
      <source>Take a character from the next word</source>
      <translation>从下一个词移入一个字</translation>
    </message>
    <message>
      <source>Take an annotator's version</source>
      <translation>采用某位标注员的版本</translation>
    </message>
    <message>
      <source>Take it from a folder…</source>
      <translation>从文件夹安装…</translation>
    </message>
    <message>
      <source>Take the proposal, or propose the rest of the tree</source>
      <translation>采用建议，或补全这棵树</translation>
    </message>
    <message>
      <source>Take the proposed tree</source>
      <translation>采用建议的句法树</translation>
    </message>
    <message>
      <source>Take the tags as &amp;unchecked</source>
      <translation>将标记视为未核对(&amp;U)</translation>
    </message>
    <message>
      <source>Takes that project's tag sets, and suggests from its work.</source>
      <translation>沿用该项目的标记集，并根据其标注给出建议。</translation>
    </message>
    <message>
      <source>Tells Simplified from Traditional, and full from half width.</source>
      <translation>区分简体与繁体、全角与半角。</translation>
    </message>
    <message>
      <source>Test the next family of model</source>
      <translation>测试下一类模型</translation>
    </message>
    <message>
      <source>Testing</source>
      <translation>正在测试</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Text at its usual size</source>
      <translation>默认文字大小</translation>
    </message>
    <message>
      <source>Thanks or apologises, or replies to thanks or an apology.</source>
      <translation>道谢、道歉，或对道谢、道歉的回应。</translation>
    </message>
    <message>
      <source>That could not be read from {path} ({error}). Nothing was changed.</source>
      <translation>无法从 {path} 读取该内容（{error}）。未作任何更改。</translation>
    </message>
    <message>
      <source>That dialog is no longer in the project.</source>
      <translation>该对话已不在项目中。</translation>
    </message>
    <message>
      <source>That edge can go no further.</source>
      <translation>该边界不能再移动了。</translation>
    </message>
    <message>
      <source>That has been changed or dismissed since the queue was made.</source>
      <translation>疑似错误列表生成之后，此项已被修改或忽略。</translation>
    </message>
    <message>
      <source>That has to wait until the connection is back.</source>
      <translation>连接恢复后才能这样做。</translation>
    </message>
    <message>
      <source>That layer is no longer in the project.</source>
      <translation>该标注层已不在项目中。</translation>
    </message>
    <message>
      <source>That phrase would cross the {label} beside it.</source>
      <translation>该短语会与相邻的 {label} 交叉。</translation>
    </message>
    <message>
      <source>That reference has none of this project's POS tags, so it could suggest nothing.</source>
      <translation>该参考项目与本项目没有相同的词性标记，无法给出建议。</translation>
    </message>
    <message>
      <source>That run has been deleted.</source>
      <translation>这次训练记录已被删除。</translation>
    </message>
    <message>
      <source>That sense is no longer in the lexicon.</source>
      <translation>该义项已不在词典中。</translation>
    </message>
    <message>
      <source>That step clashes with another annotator's edits.</source>
      <translation>该步骤与另一位标注员的编辑冲突。</translation>
    </message>
    <message>
      <source>That tag is no longer in the project.</source>
      <translation>该标记已不在项目中。</translation>
    </message>
    <message>
      <source>That text holds a NUL or half a character, which a server cannot store. Nothing was changed.</source>
      <translation>文本中含有 NUL 或半个字符，服务器无法存储。未作任何更改。</translation>
    </message>
    <message>
      <source>That text holds half a character, so nothing was changed.</source>
      <translation>该文本含有不完整的字符，未作任何改动。</translation>
    </message>
    <message>
      <source>That turn has no such word.</source>
      <translation>该话轮没有这个词。</translation>
    </message>
    <message>
      <source>That turn is no longer in the project.</source>
      <translation>该话轮已不在项目中。</translation>
    </message>
    <message>
      <source>That word is no longer in the project.</source>
      <translation>该词已不在项目中。</translation>
    </message>
    <message>
      <source>That word is no longer there.</source>
      <translation>该词已不存在。</translation>
    </message>
    <message>
      <source>That would leave the project inconsistent ({error}), so nothing was changed.</source>
      <translation>此操作会使项目数据不一致（{error}），因此未作任何改动。</translation>
    </message>
    <message>
      <source>That {word} is now {sense}.</source>
      <translation>那处“{word}”已改为 {sense}。</translation>
    </message>
    <message>
      <source>The Meeting tag sets. The starter, which is model-labelled, suggests from the first turn.</source>
      <translation>使用会面对话标记集。示例项目（由模型标注）从第一个话轮起就给出建议。</translation>
    </message>
    <message>
      <source>The Treebank tag sets: 31 POS tags and the phrase labels.</source>
      <translation>使用树库标记集：31 个词性标记和短语标记。</translation>
    </message>
    <message>
      <source>The annotators' projects</source>
      <translation>标注员的项目</translation>
    </message>
    <message>
      <source>The answer came after you had moved on. Give the command again to see it.</source>
      <translation>结果返回时你已转做别的事。如需查看，请再执行一次该命令。</translation>
    </message>
    <message>
      <source>The chunker's window</source>
      <translation>语块模型的窗口</translation>
    </message>
    <message>
      <source>The connection is back.</source>
      <translation>连接已恢复。</translation>
    </message>
    <message>
      <source>The connection to the server is lost. Your edits so far are saved, and new ones are refused until it is back. Hualun keeps trying.</source>
      <translation>与服务器的连接已断开。此前的修改都已保存，连接恢复前不能再修改。Hualun 会不断尝试重连。</translation>
    </message>
    <message>
      <source>The connection to {address} is lost, so nothing was changed. Try again when it is back.</source>
      <translation>与 {address} 的连接已断开，未作任何更改。请在连接恢复后再试。</translation>
    </message>
    <message>
      <source>The connection to {address} was lost while that edit was being stored. When it is back, look whether the edit is there before you make it again.</source>
      <translation>保存该编辑时与 {address} 的连接断开了。连接恢复后，请先查看编辑是否已生效，再决定是否重做。</translation>
    </message>
    <message>
      <source>The connection was lost while that edit was being stored. You will be told whether it arrived.</source>
      <translation>保存这次编辑时连接中断。稍后会告知是否已保存。</translation>
    </message>
    <message>
      <source>The corpus figures count confirmed words.</source>
      <translation>语料数据只统计已确认的词。</translation>
    </message>
    <message>
      <source>The dialog's recording</source>
      <translation>对话的录音</translation>
    </message>
    <message>
      <source>The dialogs in the filtered list</source>
      <translation>筛选出的对话</translation>
    </message>
    <message>
      <source>The difference in score</source>
      <translation>得分之差</translation>
    </message>
    <message>
      <source>The disk that holds {path} is full, so nothing was changed. Make room and try again.</source>
      <translation>{path} 所在的磁盘已满，未作任何改动。请腾出空间后重试。</translation>
    </message>
    <message>
      <source>The edit that you made as the connection dropped was not stored. Make it again.</source>
      <translation>连接中断时所做的编辑没有保存，请重做一次。</translation>
    </message>
    <message>
      <source>The edit that you made as the connection dropped was stored.</source>
      <translation>连接中断时所做的编辑已经保存。</translation>
    </message>
    <message>
      <source>The encoder could not be downloaded from {server}: {cause}. Try again to resume, use a mirror (HF_ENDPOINT), or install it from a folder.</source>
      <translation>无法从 {server} 下载编码器：{cause}。可重试以续传、改用镜像站（HF_ENDPOINT），或从文件夹安装。</translation>
    </message>
    <message>
      <source>The encoder in {folder} is damaged. Run “hualun encoder install”.</source>
      <translation>{folder} 中的编码器已损坏。请运行“hualun encoder install”。</translation>
    </message>
    <message>
      <source>The encoder is installed. Chinese projects use it from now on.</source>
      <translation>编码器已安装。中文项目今后会使用它。</translation>
    </message>
    <message>
      <source>The encoder is installed. Install it again?</source>
      <translation>编码器已安装。要重新安装吗？</translation>
    </message>
    <message>
      <source>The example is unpinned.</source>
      <translation>已取消固定该例句。</translation>
    </message>
    <message>
      <source>The folder with config.json, vocab.txt and model.safetensors</source>
      <translation>含 config.json、vocab.txt 和 model.safetensors 的文件夹</translation>
    </message>
    <message>
      <source>The held-out score as the corpus grew</source>
      <translation>留出集得分随语料增长的变化</translation>
    </message>
    <message>
      <source>The label {name} is taken already.</source>
      <translation>标号 {name} 已被使用。</translation>
    </message>
    <message>
      <source>The labelled words can match in too many ways. Limit the gaps, as in []{0,10}.</source>
      <translation>带标号的词匹配方式太多。请限制间隔，如 []{0,10}。</translation>
    </message>
    <message>
      <source>The latest edits may be missing: the log beside {name} belongs to another copy of it, and was not applied. It is kept as {log}.</source>
      <translation>最近的修改可能缺失：{name} 旁的日志属于它的另一个副本，因此没有应用。该日志保留为 {log}。</translation>
    </message>
    <message>
      <source>The layer {name} cannot hold such a value.</source>
      <translation>标注层 {name} 不能存放这样的值。</translation>
    </message>
    <message>
      <source>The layer {name} has no labels.</source>
      <translation>标注层 {name} 没有标签。</translation>
    </message>
    <message>
      <source>The layer {name} has no values yet.</source>
      <translation>标注层 {name} 还没有内容。</translation>
    </message>
    <message>
      <source>The layer {name} holds free text, and has no labels.</source>
      <translation>标注层 {name} 记录自由文本，没有标签。</translation>
    </message>
    <message>
      <source>The lexicon already has {sense}.</source>
      <translation>词典中已有 {sense}。</translation>
    </message>
    <message>
      <source>The lexicon has {form} already, so the two entries merge.</source>
      <translation>词典中已有“{form}”，两个词条将合并。</translation>
    </message>
    <message>
      <source>The mirror's address</source>
      <translation>镜像站地址</translation>
    </message>
    <message>
      <source>The model disagrees</source>
      <translation>与模型不一致</translation>
    </message>
    <message>
      <source>The model has no score for that sense of this word.</source>
      <translation>模型没有给这个词的该义项打分。</translation>
    </message>
    <message>
      <source>The name of a person.</source>
      <translation>人的姓名。</translation>
    </message>
    <message>
      <source>The name of a place, an organization or a work.</source>
      <translation>地方、机构或作品的名称。</translation>
    </message>
    <message>
      <source>The name {name} does not tell a format. Name one of {formats}.</source>
      <translation>无法从文件名 {name} 判断格式。请指定 {formats} 之一。</translation>
    </message>
    <message>
      <source>The new layer's name, as queries and files will use it</source>
      <translation>新标注层的名称（用于查询和文件）</translation>
    </message>
    <message>
      <source>The new tag's name</source>
      <translation>新标记的名称</translation>
    </message>
    <message>
      <source>The new word</source>
      <translation>新词的词形</translation>
    </message>
    <message>
      <source>The node has {hits}. {counted}</source>
      <translation>节点词有 {hits}。{counted}</translation>
    </message>
    <message>
      <source>The paper's chunker, on trees drawn at random. The open test is all the other trees.</source>
      <translation>论文的语块模型，用随机抽取的句法树训练；其余句法树全部用于开放测试。</translation>
    </message>
    <message>
      <source>The parser has nothing to add.</source>
      <translation>句法分析器没有可补充的短语。</translation>
    </message>
    <message>
      <source>The part</source>
      <translation>考察的部分</translation>
    </message>
    <message>
      <source>The phrase [{label} does not fit into the tree.</source>
      <translation>短语 [{label} 无法放入这棵树。</translation>
    </message>
    <message>
      <source>The phrase label is a clause, or is none</source>
      <translation>将短语标记设为小句／非小句</translation>
    </message>
    <message>
      <source>The pretrained models need it.</source>
      <translation>预训练模型需要它。</translation>
    </message>
    <message>
      <source>The pretrained models need the encoder. Get it with “hualun encoder install”.</source>
      <translation>预训练模型需要编码器。请用“hualun encoder install”安装。</translation>
    </message>
    <message>
      <source>The project has no fields or labels. The Lexicon page defines them.</source>
      <translation>项目没有字段或标签。可在词典页定义。</translation>
    </message>
    <message>
      <source>The project has no layer named {name}.</source>
      <translation>项目中没有名为 {name} 的标注层。</translation>
    </message>
    <message>
      <source>The project has no such layer yet. Add one on the Lexicon page, under Layers.</source>
      <translation>项目还没有这类标注层。请在词典页的“标注层”中添加。</translation>
    </message>
    <message>
      <source>The project is damaged, and is left as it is.
Open a copy of one of its backups?</source>
      <translation>项目已损坏，文件未作改动。
要打开某个备份的副本吗？</translation>
    </message>
    <message>
      <source>The proper name of a city, district or landmark.</source>
      <translation>城市、区域或地标的专名。</translation>
    </message>
    <message>
      <source>The query ends where {what} should follow.</source>
      <translation>检索式不完整，后面应有{what}。</translation>
    </message>
    <message>
      <source>The recording {name} is linked.</source>
      <translation>已关联录音 {name}。</translation>
    </message>
    <message>
      <source>The reference has most say here.</source>
      <translation>此处主要依据参考项目。</translation>
    </message>
    <message>
      <source>The reference is changed.</source>
      <translation>已更换参考项目。</translation>
    </message>
    <message>
      <source>The reference is removed.</source>
      <translation>已移除参考项目。</translation>
    </message>
    <message>
      <source>The rest has nothing to count.</source>
      <translation>其余部分没有可统计的内容。</translation>
    </message>
    <message>
      <source>The run's name</source>
      <translation>训练记录的名称</translation>
    </message>
    <message>
      <source>The scores of the next model</source>
      <translation>下一个模型的得分</translation>
    </message>
    <message>
      <source>The second turn's label, {labels}, is now in the note.</source>
      <translation>第二个话轮的标签 {labels} 已写入备注。</translation>
    </message>
    <message>
      <source>The selected dialogs</source>
      <translation>选中的对话</translation>
    </message>
    <message>
      <source>The selected runs</source>
      <translation>选中的训练记录</translation>
    </message>
    <message>
      <source>The server's disk is full, so nothing was changed.</source>
      <translation>服务器磁盘已满，未作任何更改。</translation>
    </message>
    <message>
      <source>The starter</source>
      <translation>示例项目</translation>
    </message>
    <message>
      <source>The starter dialogs, lexicon and trees are a model-written, model-labelled stand-in for the papers' unpublished data. Scores on them do not reproduce the papers'.</source>
      <translation>示例对话、词典和句法树均由模型编写并标注，用以替代论文未公开的数据。在其上的得分不是对论文结果的复现。</translation>
    </message>
    <message>
      <source>The style is text, word or latex, and the gloss is gloss or tags.</source>
      <translation>style 应为 text、word 或 latex，gloss 应为 gloss 或 tags。</translation>
    </message>
    <message>
      <source>The suggestions that change show here, once the model has been retrained.</source>
      <translation>模型重新训练后，改变的建议会显示在这里。</translation>
    </message>
    <message>
      <source>The tag set is locked, and has no {name}.</source>
      <translation>标记集已锁定，其中没有 {name}。</translation>
    </message>
    <message>
      <source>The text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>The text of this turn has changed since the files were compared.</source>
      <translation>比较文件之后，此话轮的文本已有改动。</translation>
    </message>
    <message>
      <source>The training loss by epoch</source>
      <translation>各轮的训练损失</translation>
    </message>
    <message>
      <source>The tree was complete, and is now a draft. Undo takes that back.</source>
      <translation>这棵句法树原已完成，现已变为草稿。撤销即可恢复。</translation>
    </message>
    <message>
      <source>The trees use {count} POS tags, but the paper's chunker has codes for only {most}. Use the default model.</source>
      <translation>句法树用到 {count} 个词性标记，而论文的语块模型只能编码 {most} 个。请使用默认模型。</translation>
    </message>
    <message>
      <source>The turn is checked</source>
      <translation>本话轮已检查</translation>
    </message>
    <message>
      <source>The turn is deleted. Undo brings it back.</source>
      <translation>已删除话轮，可撤销。</translation>
    </message>
    <message>
      <source>The turn is not checked yet</source>
      <translation>本话轮尚未检查</translation>
    </message>
    <message>
      <source>The turn of that edit is no longer in the project.</source>
      <translation>该次编辑的话轮已不在项目中。</translation>
    </message>
    <message>
      <source>The turn's words</source>
      <translation>话轮中的词</translation>
    </message>
    <message>
      <source>The turns of {first} and {second} are now one turn of {speaker}.</source>
      <translation>{first} 和 {second} 的话轮已合并为 {speaker} 的一个话轮。</translation>
    </message>
    <message>
      <source>The two papers' networks, exactly. They have no word segmenter and no parser.</source>
      <translation>与两篇论文完全一致的网络，不含分词器和句法分析器。</translation>
    </message>
    <message>
      <source>The unit in which things or actions are counted.</source>
      <translation>计量事物或动作的单位。</translation>
    </message>
    <message>
      <source>The weight of the POS output against the semantic output</source>
      <translation>词性输出相对于语义输出的权重</translation>
    </message>
    <message>
      <source>The whole project</source>
      <translation>整个项目</translation>
    </message>
    <message>
      <source>The window has 0 to {n} words a side, and one at least.</source>
      <translation>跨距每侧为 0 至 {n} 个词，合计至少一个。</translation>
    </message>
    <message>
      <source>The word has no neighbours.</source>
      <translation>这个词没有相邻的词。</translation>
    </message>
    <message>
      <source>The {family} model, trained on {share:.0%} of the {unit}{over}.</source>
      <translation>{family}模型，用 {share:.0%} 的{unit}训练{over}。</translation>
    </message>
    <message>
      <source>The α curve</source>
      <translation>α 曲线</translation>
    </message>
    <message>
      <source>There are no conflicts.</source>
      <translation>没有冲突。</translation>
    </message>
    <message>
      <source>There are no hits to export.</source>
      <translation>没有可导出的检索结果。</translation>
    </message>
    <message>
      <source>There are {texts} texts for {words} words.</source>
      <translation>有 {words} 个词，却有 {texts} 段文本。</translation>
    </message>
    <message>
      <source>There is already a layer named {name}.</source>
      <translation>已有名为 {name} 的标注层。</translation>
    </message>
    <message>
      <source>There is already a {kind} named {name}.</source>
      <translation>已有名为 {name} 的{kind}。</translation>
    </message>
    <message>
      <source>There is no choice {n}. Type a name to add one.</source>
      <translation>没有第 {n} 个选项。输入名称即可添加。</translation>
    </message>
    <message>
      <source>There is no other sense to compare it with.</source>
      <translation>没有其他义项可供比较。</translation>
    </message>
    <message>
      <source>There is no other sense. Type one.</source>
      <translation>没有其他义项，请输入一个。</translation>
    </message>
    <message>
      <source>There is no project at {path}. To make one: hualun new {path}</source>
      <translation>{path} 处没有项目。新建项目请用：hualun new {path}</translation>
    </message>
    <message>
      <source>There is no proposal: the parser needs complete trees, and is silent in blind mode.</source>
      <translation>没有建议：句法分析器需要已完成的句法树，且在盲标模式下不提供建议。</translation>
    </message>
    <message>
      <source>There is no recording at {path}.</source>
      <translation>找不到录音 {path}。</translation>
    </message>
    <message>
      <source>There is no span of {layer} on this word.</source>
      <translation>这个词上没有 {layer} 的片段。</translation>
    </message>
    <message>
      <source>There is no such step left.</source>
      <translation>没有更多步骤了。</translation>
    </message>
    <message>
      <source>There is no turn here yet.</source>
      <translation>这里还没有话轮。</translation>
    </message>
    <message>
      <source>There is no version {n} to take here.</source>
      <translation>这里没有第 {n} 个版本。</translation>
    </message>
    <message>
      <source>There is no word to merge with.</source>
      <translation>没有可合并的词。</translation>
    </message>
    <message>
      <source>There is no {what} left.</source>
      <translation>没有{what}了。</translation>
    </message>
    <message>
      <source>There is nothing to make an example of.</source>
      <translation>没有可用作例句的内容。</translation>
    </message>
    <message>
      <source>There is nothing to settle.</source>
      <translation>没有需要裁定的内容。</translation>
    </message>
    <message>
      <source>There is nothing to train on yet. Confirm some words, or complete a tree.</source>
      <translation>还没有可用于训练的数据。请先确认一些词，或完成一棵句法树。</translation>
    </message>
    <message>
      <source>There is nothing to train {job} on: {reason}.</source>
      <translation>没有可用于训练{job}模型的数据：{reason}。</translation>
    </message>
    <message>
      <source>These files have no turn in common.</source>
      <translation>这些文件没有共同的话轮。</translation>
    </message>
    <message>
      <source>They agree on all that they have confirmed.</source>
      <translation>各方已确认的内容完全一致。</translation>
    </message>
    <message>
      <source>They become unconfirmed</source>
      <translation>改为未确认</translation>
    </message>
    <message>
      <source>They become {sense}</source>
      <translation>改为 {sense}</translation>
    </message>
    <message>
      <source>They have these tags already</source>
      <translation>它们已经是这些标记</translation>
    </message>
    <message>
      <source>This asks for too much: over {n} word patterns, counting repeats.</source>
      <translation>检索式过于复杂：连同重复在内，词模式超过 {n} 个。</translation>
    </message>
    <message>
      <source>This cannot be settled here: the annotators' own files are left as they are.</source>
      <translation>无法在此裁定：标注员本人的文件不会被改动。</translation>
    </message>
    <message>
      <source>This cannot be settled here: the project lacks the turn, or is an annotator's own file. Start an adjudication project.</source>
      <translation>无法在此裁定：项目中没有该话轮，或项目是标注员本人的文件。请新建裁定项目。</translation>
    </message>
    <message>
      <source>This dialog is empty. Ctrl+I types a turn.</source>
      <translation>此对话为空。按 Ctrl+I 输入话轮。</translation>
    </message>
    <message>
      <source>This experiment has no plot.</source>
      <translation>此实验没有图表。</translation>
    </message>
    <message>
      <source>This is a guess from a dictionary and from the commonest tags.</source>
      <translation>这是根据词典和最常见的标记作出的猜测。</translation>
    </message>
    <message>
      <source>This is no regular expression ({cause}). To find a sign such as ?, put a backslash before it.</source>
      <translation>这不是有效的正则表达式（{cause}）。要查找 ? 等符号，请在前面加反斜杠。</translation>
    </message>
    <message>
      <source>This is not a character.</source>
      <translation>这不是有效字符。</translation>
    </message>
    <message>
      <source>This is not a list of [start, end, label].</source>
      <translation>这不是 [start, end, label] 形式的列表。</translation>
    </message>
    <message>
      <source>This is not about one word's sense. Ctrl+D shows it in its dialog.</source>
      <translation>此疑似错误不是单个词的义项问题。按 Ctrl+D 在对话中查看。</translation>
    </message>
    <message>
      <source>This model is not trained yet. It learns from complete trees, or from confirmed words.</source>
      <translation>此模型尚未训练。它从已完成的句法树或已确认的词中学习。</translation>
    </message>
    <message>
      <source>This part has nothing to count.</source>
      <translation>这一部分没有可统计的内容。</translation>
    </message>
    <message>
      <source>This project</source>
      <translation>本项目</translation>
    </message>
    <message>
      <source>This project divides these turns differently. Settle the turns first.</source>
      <translation>本项目对这些话轮的划分不同。请先裁定话轮。</translation>
    </message>
    <message>
      <source>This project has joined the turn to another. Split it again first.</source>
      <translation>本项目已把这个话轮与另一个合并。请先重新拆分。</translation>
    </message>
    <message>
      <source>This project has no backups yet. One is made every half hour of work.</source>
      <translation>此项目还没有备份。每工作半小时会自动备份一次。</translation>
    </message>
    <message>
      <source>This project has no phrase label or span layer “{name}”. For a speaker, a dialog or a field, write within &lt;turn dialog="…"/&gt;.</source>
      <translation>本项目没有名为“{name}”的短语标记或片段层。要限定说话人、对话或字段，请写 within &lt;turn dialog="…"/&gt;。</translation>
    </message>
    <message>
      <source>This project lacks the turn. Settle whether it belongs here first.</source>
      <translation>本项目没有这个话轮。请先裁定是否保留它。</translation>
    </message>
    <message>
      <source>This query takes too long to match. Use fewer repetitions inside repetitions.</source>
      <translation>此检索式匹配耗时过长。请减少嵌套的重复。</translation>
    </message>
    <message>
      <source>This quotation mark is never closed.</source>
      <translation>此引号没有闭合。</translation>
    </message>
    <message>
      <source>This regular expression repeats too much, or has too many groups.</source>
      <translation>此正则表达式的重复或分组过多。</translation>
    </message>
    <message>
      <source>This saved model is damaged in its array {name}. Train it again.</source>
      <translation>此模型保存的数组 {name} 已损坏。请重新训练。</translation>
    </message>
    <message>
      <source>This sense has no pinned example.</source>
      <translation>此义项没有固定例句。</translation>
    </message>
    <message>
      <source>This set has no tags yet. Ctrl+N adds one, and Ctrl+P a ready-made set.</source>
      <translation>此标记集还没有标记。按 Ctrl+N 添加标记，按 Ctrl+P 添加预置标记集。</translation>
    </message>
    <message>
      <source>This tree is complete. Ctrl+Backspace makes it a draft again.</source>
      <translation>这棵树已完成。按 Ctrl+Backspace 可改回草稿。</translation>
    </message>
    <message>
      <source>This turn has a tree already. Ctrl+Del clears it.</source>
      <translation>此话轮已有句法树。按 Ctrl+Del 可清除。</translation>
    </message>
    <message>
      <source>This turn has no speaker to give the field to.</source>
      <translation>该话轮没有说话人，无法设置字段。</translation>
    </message>
    <message>
      <source>This turn has no times. Alt+K times the turns while you listen.</source>
      <translation>该话轮没有时间。按 Alt+K 可以边听边为话轮对时。</translation>
    </message>
    <message>
      <source>This turn has no tree yet.</source>
      <translation>此话轮还没有句法树。</translation>
    </message>
    <message>
      <source>This turn's {layer}</source>
      <translation>本话轮的 {layer}</translation>
    </message>
    <message>
      <source>This was stopped before it had finished.</source>
      <translation>已中止，尚未完成。</translation>
    </message>
    <message>
      <source>This word has no sense {n}. Type a tag's name to add one.</source>
      <translation>这个词没有第 {n} 个义项。输入标记名即可添加。</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Tick all the hits, or none</source>
      <translation>全部勾选／全部取消</translation>
    </message>
    <message>
      <source>Tick or untick the hit</source>
      <translation>勾选／取消勾选此条结果</translation>
    </message>
    <message>
      <source>Tick some hits first: Space ticks one, and Ctrl+A all.</source>
      <translation>请先勾选检索结果：按 Space 勾选一条，按 Ctrl+A 全选。</translation>
    </message>
    <message>
      <source>Tiers to read as speakers</source>
      <translation>作为说话人读取的层</translation>
    </message>
    <message>
      <source>Time a turn</source>
      <translation>设定话轮时间</translation>
    </message>
    <message>
      <source>Time the turns</source>
      <translation>对时</translation>
    </message>
    <message>
      <source>Time the turns while listening</source>
      <translation>边听边为话轮对时</translation>
    </message>
    <message>
      <source>Time, timing or frequency with no date or hour named.</source>
      <translation>泛指时间、早晚或频率，不指明日期或钟点。</translation>
    </message>
    <message>
      <source>Times or imported columns</source>
      <translation>时间或导入的列</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To come in from {file}: {summary}.</source>
      <translation>将从 {file} 并入：{summary}。</translation>
    </message>
    <message>
      <source>To keep</source>
      <translation>自己留存</translation>
    </message>
    <message>
      <source>To make a project on a server, your user needs CREATEDB and CREATEROLE.</source>
      <translation>要在服务器上新建项目，你的用户需要 CREATEDB 和 CREATEROLE 权限。</translation>
    </message>
    <message>
      <source>To pass on</source>
      <translation>交给他人</translation>
    </message>
    <message>
      <source>To the next list</source>
      <translation>转到下一个列表</translation>
    </message>
    <message>
      <source>Too large to read back</source>
      <translation>文件过大，无法再导入</translation>
    </message>
    <message>
      <source>Toolbox dictionary</source>
      <translation>Toolbox 词典</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train on</source>
      <translation>训练比例</translation>
    </message>
    <message>
      <source>Train the next family of model</source>
      <translation>切换要训练的模型类别</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Training diverged. Lower the learning rate or the momentum.</source>
      <translation>训练发散。请调低学习率或动量。</translation>
    </message>
    <message>
      <source>Training {job} now</source>
      <translation>正在训练{job}模型</translation>
    </message>
    <message>
      <source>Tree</source>
      <translation>句法树</translation>
    </message>
    <message>
      <source>Treebank</source>
      <translation>树库</translation>
    </message>
    <message>
      <source>Treebank page</source>
      <translation>树库页</translation>
    </message>
    <message>
      <source>Treebank tag sets</source>
      <translation>树库标记集</translation>
    </message>
    <message>
      <source>Trees</source>
      <translation>句法树</translation>
    </message>
    <message>
      <source>Trial: {change}. In the real turn it is {sense} ({chance}).</source>
      <translation>试验：{change}。在原话轮中是 {sense}（{chance}）。</translation>
    </message>
    <message>
      <source>Try another tag beside it…</source>
      <translation>试换旁边的标记…</translation>
    </message>
    <message>
      <source>Try another tag…</source>
      <translation>试换一个标记…</translation>
    </message>
    <message>
      <source>Try another word beside it…</source>
      <translation>试换旁边的词…</translation>
    </message>
    <message>
      <source>Try another word…</source>
      <translation>试换一个词…</translation>
    </message>
    <message>
      <source>Trying Hualun out</source>
      <translation>先试用一下</translation>
    </message>
    <message>
      <source>Turn</source>
      <translation>话轮</translation>
    </message>
    <message>
      <source>Turn after</source>
      <translation>后一话轮</translation>
    </message>
    <message>
      <source>Turn before</source>
      <translation>前一话轮</translation>
    </message>
    <message>
      <source>Turns</source>
      <translation>话轮</translation>
    </message>
    <message>
      <source>Turns by the number of wrong suggestions to expect</source>
      <translation>话轮，按预计的错误建议数排序</translation>
    </message>
    <message>
      <source>Turns something down or objects to it, if only by giving a reason, and proposes nothing else.</source>
      <translation>拒绝或反对（只说理由的也算），且没有另提建议。</translation>
    </message>
    <message>
      <source>Type a tag's name to give this word a sense.</source>
      <translation>输入标记名，为这个词指定义项。</translation>
    </message>
    <message>
      <source>Type a text to inspect</source>
      <translation>输入要查看的文本</translation>
    </message>
    <message>
      <source>Type any text, or CQL. For example:</source>
      <translation>输入任意文本或 CQL。例如：</translation>
    </message>
    <message>
      <source>Type any text, or press Ctrl+G on a word of any page</source>
      <translation>输入任意文本，或在任一页的词上按 Ctrl+G</translation>
    </message>
    <message>
      <source>Type some text, or a CQL query.</source>
      <translation>请输入文本或 CQL 检索式。</translation>
    </message>
    <message>
      <source>Type to write the turn's text. Enter goes on, and Backspace removes the text.</source>
      <translation>直接输入即可填写话轮的文字。Enter 继续，Backspace 清除。</translation>
    </message>
    <message>
      <source>Type to write the word's text. Enter goes on, and Backspace removes the text.</source>
      <translation>直接输入即可填写词的文字。Enter 继续，Backspace 清除。</translation>
    </message>
    <message>
      <source>Unassign {dialogs}</source>
      <translation>取消分配 {dialogs}</translation>
    </message>
    <message>
      <source>Unassigned {dialogs}.</source>
      <translation>已取消 {dialogs}的分配。</translation>
    </message>
    <message>
      <source>Uncertainty comes from a model, and none is trained yet.</source>
      <translation>不确定度由模型给出，目前还没有训练好的模型。</translation>
    </message>
    <message>
      <source>Unchecked layers</source>
      <translation>未核对的层</translation>
    </message>
    <message>
      <source>Unchecked words</source>
      <translation>未核对的词</translation>
    </message>
    <message>
      <source>Unchecked: another program's tags</source>
      <translation>未核对：其他程序的标记</translation>
    </message>
    <message>
      <source>Unconfirm the turn</source>
      <translation>取消确认话轮</translation>
    </message>
    <message>
      <source>Unconfirm the word</source>
      <translation>取消确认该词</translation>
    </message>
    <message>
      <source>Unconfirm {words}</source>
      <translation>取消确认 {words}</translation>
    </message>
    <message>
      <source>Unconfirmed</source>
      <translation>未确认</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo and redo cannot be part of an edit.</source>
      <translation>撤销和重做不能包含在一次编辑之中。</translation>
    </message>
    <message>
      <source>Undoing</source>
      <translation>正在撤销</translation>
    </message>
    <message>
      <source>Undone: {name}</source>
      <translation>已撤销：{name}</translation>
    </message>
    <message>
      <source>Unfinished</source>
      <translation>未完成</translation>
    </message>
    <message>
      <source>Unflag a turn</source>
      <translation>取消话轮的旗标</translation>
    </message>
    <message>
      <source>Unflag a word</source>
      <translation>取消词的旗标</translation>
    </message>
    <message>
      <source>Unlink a recording</source>
      <translation>取消关联录音</translation>
    </message>
    <message>
      <source>Unlock a tag set</source>
      <translation>解锁标记集</translation>
    </message>
    <message>
      <source>Unpin</source>
      <translation>取消固定</translation>
    </message>
    <message>
      <source>Unpin an example</source>
      <translation>取消固定例句</translation>
    </message>
    <message>
      <source>Unpin the selected example</source>
      <translation>取消固定所选例句</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Unused</source>
      <translation>未使用</translation>
    </message>
    <message>
      <source>Unwrap a phrase</source>
      <translation>解除短语</translation>
    </message>
    <message>
      <source>Unwrap the phrase</source>
      <translation>解除短语</translation>
    </message>
    <message>
      <source>Update the lexicon</source>
      <translation>更新词典</translation>
    </message>
    <message>
      <source>Update the tag sets</source>
      <translation>更新标记集</translation>
    </message>
    <message>
      <source>Uses</source>
      <translation>频次</translation>
    </message>
    <message>
      <source>Uses can go only to another sense of the same word.</source>
      <translation>用例只能移到同一个词的其他义项。</translation>
    </message>
    <message>
      <source>Uses of the sense</source>
      <translation>该义项的用例</translation>
    </message>
    <message>
      <source>Value of {text}</source>
      <translation>“{text}”的取值</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>标注数</translation>
    </message>
    <message>
      <source>Values that give way to those of {other}: {n:,}</source>
      <translation>因与 {other} 不一致而舍弃的标注：{n:,}</translation>
    </message>
    <message>
      <source>Value…</source>
      <translation>取值…</translation>
    </message>
    <message>
      <source>Versions</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Was</source>
      <translation>原建议</translation>
    </message>
    <message>
      <source>Waveform</source>
      <translation>波形</translation>
    </message>
    <message>
      <source>Waveforms are drawn for WAV, FLAC, Ogg and MP3 files.</source>
      <translation>只能为 WAV、FLAC、Ogg 和 MP3 文件绘制波形。</translation>
    </message>
    <message>
      <source>WebVTT subtitles</source>
      <translation>WebVTT 字幕</translation>
    </message>
    <message>
      <source>What comes before, after, first or again.</source>
      <translation>表示在先、在后、第一或再一次。</translation>
    </message>
    <message>
      <source>What counts most is {source}.</source>
      <translation>最主要的依据是{source}。</translation>
    </message>
    <message>
      <source>What does the layer hold?</source>
      <translation>标注层记录什么？</translation>
    </message>
    <message>
      <source>What does {column} hold?</source>
      <translation>{column} 记录什么？</translation>
    </message>
    <message>
      <source>What follows each row, in per cent</source>
      <translation>各行之后的话轮（百分比）</translation>
    </message>
    <message>
      <source>What if</source>
      <translation>假设</translation>
    </message>
    <message>
      <source>What is counted</source>
      <translation>统计对象</translation>
    </message>
    <message>
      <source>What the last retraining changed</source>
      <translation>上次重新训练改变了什么</translation>
    </message>
    <message>
      <source>What the turn does. If it does several things, label the one that the next turn has to answer: a suggestion or a question comes before an acceptance or a rejection, and those before all else.</source>
      <translation>话轮所做的事。一个话轮做了几件事时，标下一话轮需要回应的那一件：提议和提问优先于接受和拒绝，后两者又优先于其他行为。</translation>
    </message>
    <message>
      <source>When</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Where it is unconfirmed</source>
      <translation>所有未确认之处</translation>
    </message>
    <message>
      <source>Where something is in relation to something else.</source>
      <translation>某物相对于另一物的位置。</translation>
    </message>
    <message>
      <source>Whether a person, room or time is free or taken.</source>
      <translation>人、房间或时间是空闲还是已被占用。</translation>
    </message>
    <message>
      <source>Which earlier project?</source>
      <translation>选择以前的项目</translation>
    </message>
    <message>
      <source>Which word is to change?</source>
      <translation>要改动哪个词？</translation>
    </message>
    <message>
      <source>Who</source>
      <translation>标注员</translation>
    </message>
    <message>
      <source>Why</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Window L</source>
      <translation>左窗口</translation>
    </message>
    <message>
      <source>Window R</source>
      <translation>右窗口</translation>
    </message>
    <message>
      <source>Window string</source>
      <translation>窗口字串</translation>
    </message>
    <message>
      <source>Window: chunks</source>
      <translation>窗口：语块</translation>
    </message>
    <message>
      <source>With a connection service, the address must name an sslmode.</source>
      <translation>使用连接服务（service）时，地址中必须指定 sslmode。</translation>
    </message>
    <message>
      <source>With punctuation</source>
      <translation>含标点</translation>
    </message>
    <message>
      <source>With their tags and trees</source>
      <translation>带标记和句法树</translation>
    </message>
    <message>
      <source>With unconfirmed</source>
      <translation>含未确认</translation>
    </message>
    <message>
      <source>Without a tree</source>
      <translation>无句法树</translation>
    </message>
    <message>
      <source>Without, to be annotated independently</source>
      <translation>不带，供独立标注</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>词</translation>
    </message>
    <message>
      <source>Word bank</source>
      <translation>树库词表</translation>
    </message>
    <message>
      <source>Word boundaries</source>
      <translation>词的边界</translation>
    </message>
    <message>
      <source>Word senses in conversation</source>
      <translation>会话中的词义</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>词</translation>
    </message>
    <message>
      <source>Words around the node</source>
      <translation>跨距</translation>
    </message>
    <message>
      <source>Words in XML</source>
      <translation>XML 分词语料</translation>
    </message>
    <message>
      <source>Words in a row</source>
      <translation>连续词数</translation>
    </message>
    <message>
      <source>Words in context</source>
      <translation>索引行</translation>
    </message>
    <message>
      <source>Work on the next layer</source>
      <translation>转到下一个标注层</translation>
    </message>
    <message>
      <source>Work on the previous layer</source>
      <translation>转到上一个标注层</translation>
    </message>
    <message>
      <source>Work or study, its tasks and its subject matter.</source>
      <translation>工作或学习，及其任务和内容。</translation>
    </message>
    <message>
      <source>Wrap a phrase</source>
      <translation>组成短语</translation>
    </message>
    <message>
      <source>Wrap the selection in a phrase…</source>
      <translation>将选区组成短语…</translation>
    </message>
    <message>
      <source>Wrap the words in a phrase, or relabel the phrase…</source>
      <translation>将词组成短语，或更改短语标记…</translation>
    </message>
    <message>
      <source>Write it anyway</source>
      <translation>仍然写出</translation>
    </message>
    <message>
      <source>Write the text under the turn…</source>
      <translation>填写话轮下的文字…</translation>
    </message>
    <message>
      <source>Write the text under the word…</source>
      <translation>填写词下的文字…</translation>
    </message>
    <message>
      <source>Wrong</source>
      <translation>有误</translation>
    </message>
    <message>
      <source>Wrote {path}.</source>
      <translation>已写入 {path}。</translation>
    </message>
    <message>
      <source>You are a reader of this project, so nothing was changed.</source>
      <translation>你是本项目的只读成员，未作任何更改。</translation>
    </message>
    <message>
      <source>You can get it later, with File → Install the encoder.</source>
      <translation>以后可通过“文件 → 安装编码器”获取。</translation>
    </message>
    <message>
      <source>You have nothing to undo. The last step, “{name}”, is {who}'s.</source>
      <translation>你没有可撤销的操作。上一步“{name}”是 {who} 做的。</translation>
    </message>
    <message>
      <source>You have opened no other project yet.</source>
      <translation>你还没有打开过其他项目。</translation>
    </message>
    <message>
      <source>Your name, which is kept with each confirmation</source>
      <translation>你的姓名，随每次确认一同记录</translation>
    </message>
    <message>
      <source>Your role in {address} does not allow that ({reason}). Ask a manager.</source>
      <translation>你在 {address} 中的角色无权执行此操作（{reason}）。请联系管理员。</translation>
    </message>
    <message>
      <source>a CHAT line starts with *SPEAKER:, %tier:, @Header or a tab</source>
      <translation>CHAT 的行应以 *SPEAKER:、%tier:、@Header 或制表符开头</translation>
    </message>
    <message>
      <source>a column headed layer must say pos, sem or phrase for this tag</source>
      <translation>须有一列表头为 layer，写明此标记属于 pos、sem 还是 phrase</translation>
    </message>
    <message>
      <source>a column holds one of {roles}, but not {role}</source>
      <translation>列可以是 {roles} 之一，但不能是 {role}</translation>
    </message>
    <message>
      <source>a file of this name exists already</source>
      <translation>已存在同名文件</translation>
    </message>
    <message>
      <source>a hand-out needs a dialog</source>
      <translation>分发包至少须有一段对话</translation>
    </message>
    <message>
      <source>a later state of this hand-out has been merged already</source>
      <translation>此分发包更新的版本已经合并过</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>一个数</translation>
    </message>
    <message>
      <source>a phrase label or s</source>
      <translation>短语标记或 s</translation>
    </message>
    <message>
      <source>a piece ends here</source>
      <translation>右边界</translation>
    </message>
    <message>
      <source>a piece starts here</source>
      <translation>左边界</translation>
    </message>
    <message>
      <source>a program suggested its tags, so they are unchecked</source>
      <translation>其中的标记由程序建议，因此视为未核对</translation>
    </message>
    <message>
      <source>a quotation mark here takes in the rows below; double it, and quote its cell</source>
      <translation>此处的引号把下面几行也包了进去；请把它写两遍，并给所在单元格加引号</translation>
    </message>
    <message>
      <source>a row of the table {name} refers to one that is missing</source>
      <translation>数据表 {name} 中有一行引用了不存在的行</translation>
    </message>
    <message>
      <source>a space cannot be a word of a line that has groups</source>
      <translation>含词组的行中，空格不能单独成词</translation>
    </message>
    <message>
      <source>a tree cannot change the tag of {word}</source>
      <translation>句法树不能改动“{word}”的标记</translation>
    </message>
    <message>
      <source>a value in quotation marks</source>
      <translation>加引号的值</translation>
    </message>
    <message>
      <source>a word of this sentence is never closed</source>
      <translation>这句中有一个词的标签没有闭合</translation>
    </message>
    <message>
      <source>a word pattern or the end of the query</source>
      <translation>词模式或检索式的结尾</translation>
    </message>
    <message>
      <source>a word pattern such as "行" or [pos="v"]</source>
      <translation>词模式（如 "行" 或 [pos="v"]）</translation>
    </message>
    <message>
      <source>a word's line needs 10 columns with tabs between</source>
      <translation>每个词的一行应有 10 列，以制表符分隔</translation>
    </message>
    <message>
      <source>a workbook holds a transcript or a lexicon, not {name}</source>
      <translation>工作簿只能存放转写文本或词典，不能是 {name}</translation>
    </message>
    <message>
      <source>accuracy</source>
      <translation>正确率</translation>
    </message>
    <message>
      <source>activities</source>
      <translation>活动</translation>
    </message>
    <message>
      <source>added by {who}, {when}</source>
      <translation>由 {who} 添加于 {when}</translation>
    </message>
    <message>
      <source>age, gender</source>
      <translation>年龄、性别</translation>
    </message>
    <message>
      <source>all</source>
      <translation>全体</translation>
    </message>
    <message>
      <source>all commands</source>
      <translation>全部命令</translation>
    </message>
    <message>
      <source>all the rest</source>
      <translation>其余各项</translation>
    </message>
    <message>
      <source>an ELAN file has no DOCTYPE; take this one out</source>
      <translation>ELAN 文件不应有 DOCTYPE；请将其删去</translation>
    </message>
    <message>
      <source>annotator</source>
      <translation>标注员</translation>
    </message>
    <message>
      <source>apply to all</source>
      <translation>全部应用</translation>
    </message>
    <message>
      <source>as it is here</source>
      <translation>同此处</translation>
    </message>
    <message>
      <source>auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>behind the data</source>
      <translation>落后于数据</translation>
    </message>
    <message>
      <source>blocks of turns</source>
      <translation>话轮段</translation>
    </message>
    <message>
      <source>bound-forms</source>
      <translation>黏着成分</translation>
    </message>
    <message>
      <source>brackets are nested over {limit} deep at column {column}</source>
      <translation>第 {column} 列的括号嵌套超过 {limit} 层</translation>
    </message>
    <message>
      <source>c (any case), l (literal) or v (any variant)</source>
      <translation>c（不分大小写）、l（按字面）或 v（不分繁简和全半角）</translation>
    </message>
    <message>
      <source>character</source>
      <translation>字</translation>
    </message>
    <message>
      <source>characters</source>
      <translation>字正确率</translation>
    </message>
    <message>
      <source>characters classed right (%)</source>
      <translation>字分类正确率（%）</translation>
    </message>
    <message>
      <source>characters on each side</source>
      <translation>每侧字数</translation>
    </message>
    <message>
      <source>choices</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>choose</source>
      <translation>选择</translation>
    </message>
    <message>
      <source>chunk F1</source>
      <translation>语块 F1</translation>
    </message>
    <message>
      <source>chunker</source>
      <translation>语块模型</translation>
    </message>
    <message>
      <source>chunks</source>
      <translation>语块</translation>
    </message>
    <message>
      <source>chunks or words</source>
      <translation>语块／分词</translation>
    </message>
    <message>
      <source>clause-level</source>
      <translation>句子层</translation>
    </message>
    <message>
      <source>closed</source>
      <translation>封闭测试</translation>
    </message>
    <message>
      <source>closed accuracy</source>
      <translation>封闭正确率</translation>
    </message>
    <message>
      <source>closed characters</source>
      <translation>封闭字正确率</translation>
    </message>
    <message>
      <source>closed chunk F1</source>
      <translation>封闭语块 F1</translation>
    </message>
    <message>
      <source>closed disambiguation</source>
      <translation>封闭消歧正确率</translation>
    </message>
    <message>
      <source>columns were read as {roles}</source>
      <translation>各列读作 {roles}</translation>
    </message>
    <message>
      <source>compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>compare again</source>
      <translation>重新比较</translation>
    </message>
    <message>
      <source>compare with</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>complete</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>complete trees</source>
      <translation>已完成的句法树</translation>
    </message>
    <message>
      <source>confirm</source>
      <translation>确认</translation>
    </message>
    <message>
      <source>confirmed turns</source>
      <translation>已确认的话轮</translation>
    </message>
    <message>
      <source>confirmed words</source>
      <translation>已确认的词</translation>
    </message>
    <message>
      <source>confirmed words and their POS</source>
      <translation>已确认的词及其词性</translation>
    </message>
    <message>
      <source>context</source>
      <translation>上下文层</translation>
    </message>
    <message>
      <source>corpus</source>
      <translation>语料</translation>
    </message>
    <message>
      <source>correct the example</source>
      <translation>更正例子</translation>
    </message>
    <message>
      <source>count by</source>
      <translation>统计方式</translation>
    </message>
    <message>
      <source>date, setting</source>
      <translation>日期、场合</translation>
    </message>
    <message>
      <source>default</source>
      <translation>默认</translation>
    </message>
    <message>
      <source>delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>dialog act, topic</source>
      <translation>对话行为、话题</translation>
    </message>
    <message>
      <source>dialogs</source>
      <translation>对话</translation>
    </message>
    <message>
      <source>disambiguation</source>
      <translation>消歧正确率</translation>
    </message>
    <message>
      <source>disambiguation rate (%)</source>
      <translation>消歧正确率（%）</translation>
    </message>
    <message>
      <source>discourse</source>
      <translation>话语</translation>
    </message>
    <message>
      <source>dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>doccano's JSON Lines</source>
      <translation>doccano 的 JSON Lines</translation>
    </message>
    <message>
      <source>doubtful word</source>
      <translation>存疑词</translation>
    </message>
    <message>
      <source>doubtful · {share:.0%} alike</source>
      <translation>存疑 · 相似度 {share:.0%}</translation>
    </message>
    <message>
      <source>dropped</source>
      <translation>已撤回</translation>
    </message>
    <message>
      <source>edit</source>
      <translation>编辑</translation>
    </message>
    <message>
      <source>edit text</source>
      <translation>编辑文本</translation>
    </message>
    <message>
      <source>empty categories (-NONE-) are not text, and were left out</source>
      <translation>空语类（-NONE-）不属于文本，已略去</translation>
    </message>
    <message>
      <source>empty dialogs</source>
      <translation>空对话</translation>
    </message>
    <message>
      <source>encoder</source>
      <translation>编码器</translation>
    </message>
    <message>
      <source>ends one</source>
      <translation>右边界</translation>
    </message>
    <message>
      <source>entities</source>
      <translation>人与事物</translation>
    </message>
    <message>
      <source>epoch</source>
      <translation>轮</translation>
    </message>
    <message>
      <source>export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>fields of dialogs</source>
      <translation>对话的字段</translation>
    </message>
    <message>
      <source>fields of speakers</source>
      <translation>说话人的字段</translation>
    </message>
    <message>
      <source>filter</source>
      <translation>筛选</translation>
    </message>
    <message>
      <source>find</source>
      <translation>查找</translation>
    </message>
    <message>
      <source>find a tag</source>
      <translation>查找标记</translation>
    </message>
    <message>
      <source>fix</source>
      <translation>修正</translation>
    </message>
    <message>
      <source>flag</source>
      <translation>旗标</translation>
    </message>
    <message>
      <source>flags</source>
      <translation>旗标</translation>
    </message>
    <message>
      <source>formulas</source>
      <translation>独立成分</translation>
    </message>
    <message>
      <source>function-words</source>
      <translation>虚词</translation>
    </message>
    <message>
      <source>fused</source>
      <translation>融合</translation>
    </message>
    <message>
      <source>gloss, pinyin</source>
      <translation>注释、拼音</translation>
    </message>
    <message>
      <source>grammar</source>
      <translation>语法</translation>
    </message>
    <message>
      <source>group</source>
      <translation>分组</translation>
    </message>
    <message>
      <source>groups are nested over {limit} deep</source>
      <translation>词组嵌套超过 {limit} 层</translation>
    </message>
    <message>
      <source>hand out</source>
      <translation>分发</translation>
    </message>
    <message>
      <source>held out</source>
      <translation>留出集</translation>
    </message>
    <message>
      <source>hidden</source>
      <translation>隐层</translation>
    </message>
    <message>
      <source>hidden units</source>
      <translation>隐层单元数</translation>
    </message>
    <message>
      <source>hits</source>
      <translation>检索结果</translation>
    </message>
    <message>
      <source>how common the senses are</source>
      <translation>各义项的常见程度</translation>
    </message>
    <message>
      <source>how {word} has been tagged</source>
      <translation>“{word}”以往的标注</translation>
    </message>
    <message>
      <source>how {word} is tagged in the reference</source>
      <translation>{word} 在参考项目中的标注</translation>
    </message>
    <message>
      <source>how {word} is written</source>
      <translation>“{word}”的字形</translation>
    </message>
    <message>
      <source>imported before, and not added again: {titles}</source>
      <translation>此前已导入，未重复添加：{titles}</translation>
    </message>
    <message>
      <source>in every dialog</source>
      <translation>所有对话</translation>
    </message>
    <message>
      <source>in use</source>
      <translation>使用中</translation>
    </message>
    <message>
      <source>input</source>
      <translation>输入层</translation>
    </message>
    <message>
      <source>it does not agree with its log</source>
      <translation>与其日志不一致</translation>
    </message>
    <message>
      <source>it does not describe a BERT</source>
      <translation>它描述的不是 BERT</translation>
    </message>
    <message>
      <source>it holds a value that makes no sense: {error}</source>
      <translation>含有无效的值：{error}</translation>
    </message>
    <message>
      <source>it holds a {kind}, {name}, that is not Hualun's</source>
      <translation>含有不属于 Hualun 的 {kind}：{name}</translation>
    </message>
    <message>
      <source>it holds no turns or senses</source>
      <translation>其中没有话轮或义项</translation>
    </message>
    <message>
      <source>it is incomplete, or not in that format</source>
      <translation>文件不完整，或不是该格式</translation>
    </message>
    <message>
      <source>it is not this BERT's vocabulary</source>
      <translation>它不是该 BERT 的词表</translation>
    </message>
    <message>
      <source>it is only read</source>
      <translation>只读取，不修改</translation>
    </message>
    <message>
      <source>it lacks the table {name}</source>
      <translation>缺少数据表 {name}</translation>
    </message>
    <message>
      <source>it was handed out from another project</source>
      <translation>它是从另一个项目分发的</translation>
    </message>
    <message>
      <source>iterations</source>
      <translation>迭代次数</translation>
    </message>
    <message>
      <source>its comments, footnotes and text boxes were left out</source>
      <translation>其中的批注、脚注和文本框未导入</translation>
    </message>
    <message>
      <source>its header is gone</source>
      <translation>文件头丢失</translation>
    </message>
    <message>
      <source>its lines do not have the same columns, with a word in the first or second</source>
      <translation>各行的列数不一致，或前两列中没有词</translation>
    </message>
    <message>
      <source>its stamps are times of day, which are kept as the layer “clock”</source>
      <translation>其中的时间戳是一天中的时刻，已保留为“clock”层</translation>
    </message>
    <message>
      <source>its stamps were read as minutes and seconds, not as times of day</source>
      <translation>其中的时间按“分:秒”读取，而不是钟点时间</translation>
    </message>
    <message>
      <source>its stamps were read with {rate} frames a second</source>
      <translation>其中的时间戳按每秒 {rate} 帧读取</translation>
    </message>
    <message>
      <source>jieba user dictionary</source>
      <translation>jieba 用户词典</translation>
    </message>
    <message>
      <source>keep</source>
      <translation>保留</translation>
    </message>
    <message>
      <source>label</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>label of {layer}</source>
      <translation>{layer} 的标签</translation>
    </message>
    <message>
      <source>labels</source>
      <translation>标签</translation>
    </message>
    <message>
      <source>labels on turns</source>
      <translation>话轮标签</translation>
    </message>
    <message>
      <source>layers</source>
      <translation>标注层</translation>
    </message>
    <message>
      <source>left out, as their times are no turn's: {names}</source>
      <translation>因时间与任何话轮都不符而未导入：{names}</translation>
    </message>
    <message>
      <source>lemmas, features and glosses of respelled words</source>
      <translation>改写过的词的词元、特征和释义</translation>
    </message>
    <message>
      <source>lexicon</source>
      <translation>词典</translation>
    </message>
    <message>
      <source>likely</source>
      <translation>概率</translation>
    </message>
    <message>
      <source>line {line} has a speaker but no text, and was passed over</source>
      <translation>第 {line} 行只有说话人而没有文本，已跳过</translation>
    </message>
    <message>
      <source>line {line} has no text, and was passed over</source>
      <translation>第 {line} 行没有文本，已跳过</translation>
    </message>
    <message>
      <source>line {line}: {problem}</source>
      <translation>第 {line} 行：{problem}</translation>
    </message>
    <message>
      <source>lines {first} to {last} stand above the first turn, and were left out</source>
      <translation>第 {first} 至 {last} 行在第一个话轮之前，未导入</translation>
    </message>
    <message>
      <source>lock</source>
      <translation>锁定</translation>
    </message>
    <message>
      <source>logDice</source>
      <translation>logDice</translation>
    </message>
    <message>
      <source>look again</source>
      <translation>重新查找</translation>
    </message>
    <message>
      <source>loss</source>
      <translation>损失</translation>
    </message>
    <message>
      <source>manager</source>
      <translation>管理员</translation>
    </message>
    <message>
      <source>marks that tell suggested tags from confirmed ones</source>
      <translation>区分建议标记与已确认标记的记号</translation>
    </message>
    <message>
      <source>merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>model-labelled; Meeting tag sets</source>
      <translation>由模型标注；会面对话标记集</translation>
    </message>
    <message>
      <source>modifiers</source>
      <translation>修饰词</translation>
    </message>
    <message>
      <source>most frequent</source>
      <translation>最高频基线</translation>
    </message>
    <message>
      <source>most of its turns are also in: {titles}</source>
      <translation>其中多数话轮也见于：{titles}</translation>
    </message>
    <message>
      <source>move edge</source>
      <translation>移动边界</translation>
    </message>
    <message>
      <source>move uses</source>
      <translation>移动用例</translation>
    </message>
    <message>
      <source>name</source>
      <translation>命名</translation>
    </message>
    <message>
      <source>neither</source>
      <translation>非边界</translation>
    </message>
    <message>
      <source>network</source>
      <translation>网络</translation>
    </message>
    <message>
      <source>new POS tags: {names}</source>
      <translation>新词性标记：{names}</translation>
    </message>
    <message>
      <source>new group</source>
      <translation>新分组</translation>
    </message>
    <message>
      <source>new layer</source>
      <translation>新标注层</translation>
    </message>
    <message>
      <source>new layers: {names}</source>
      <translation>新的层：{names}</translation>
    </message>
    <message>
      <source>new phrase labels: {names}</source>
      <translation>新短语标记：{names}</translation>
    </message>
    <message>
      <source>new semantic classes: {names}</source>
      <translation>新语义类：{names}</translation>
    </message>
    <message>
      <source>new sense</source>
      <translation>新义项</translation>
    </message>
    <message>
      <source>new tag</source>
      <translation>新标记</translation>
    </message>
    <message>
      <source>new tag…</source>
      <translation>新标记…</translation>
    </message>
    <message>
      <source>new word</source>
      <translation>新词</translation>
    </message>
    <message>
      <source>new words with no POS got x: {n:,}</source>
      <translation>没有词性的新词记为 x：{n:,}</translation>
    </message>
    <message>
      <source>next doubtful</source>
      <translation>下个存疑词</translation>
    </message>
    <message>
      <source>next list</source>
      <translation>下一列表</translation>
    </message>
    <message>
      <source>next model</source>
      <translation>下一模型</translation>
    </message>
    <message>
      <source>next set</source>
      <translation>切换标记集</translation>
    </message>
    <message>
      <source>next turn</source>
      <translation>下个话轮</translation>
    </message>
    <message>
      <source>next view</source>
      <translation>下一视图</translation>
    </message>
    <message>
      <source>no dialog has anything that the format {name} holds</source>
      <translation>没有哪个对话含有 {name} 格式能保存的内容</translation>
    </message>
    <message>
      <source>no header row names the columns layer and name</source>
      <translation>没有哪一行表头写明 layer 和 name 两列</translation>
    </message>
    <message>
      <source>no header row names the columns speaker and text (or, for a lexicon, word and pos); choose the text column in the preview, or with --column NAME=text or --column NUMBER=text</source>
      <translation>没有表头行写明 speaker 和 text 列（词典则为 word 和 pos）；请在预览中选择文本列，或使用 --column 名称=text 或 --column 序号=text</translation>
    </message>
    <message>
      <source>no header row names the columns word and pos</source>
      <translation>找不到含“词”（word）和“词性”（pos）两列的表头</translation>
    </message>
    <message>
      <source>no model yet</source>
      <translation>尚无模型</translation>
    </message>
    <message>
      <source>no phrase</source>
      <translation>非短语</translation>
    </message>
    <message>
      <source>no tier of utterances or words was found; the tiers are: {names}</source>
      <translation>找不到话语层或词层；现有的层为：{names}</translation>
    </message>
    <message>
      <source>no tree is complete</source>
      <translation>还没有已完成的句法树</translation>
    </message>
    <message>
      <source>no turn has a confirmed label or span</source>
      <translation>还没有话轮带有已确认的标签或片段</translation>
    </message>
    <message>
      <source>no word has a confirmed sense</source>
      <translation>还没有词确认了义项</translation>
    </message>
    <message>
      <source>no word has confirmed boundaries</source>
      <translation>还没有词确认了边界</translation>
    </message>
    <message>
      <source>nominals</source>
      <translation>体词</translation>
    </message>
    <message>
      <source>none of {names} is clearly the text; choose in the preview or with --column NAME=text</source>
      <translation>无法确定 {names} 中哪个是文本；请在预览中选择，或使用 --column 名称=text</translation>
    </message>
    <message>
      <source>notes on turns</source>
      <translation>话轮备注</translation>
    </message>
    <message>
      <source>notes on words</source>
      <translation>词的备注</translation>
    </message>
    <message>
      <source>nothing new</source>
      <translation>没有新内容</translation>
    </message>
    <message>
      <source>one of those dialogs is no longer in the project</source>
      <translation>其中一段对话已不在项目中</translation>
    </message>
    <message>
      <source>only one column can hold the {role}</source>
      <translation>只能有一列是 {role}</translation>
    </message>
    <message>
      <source>open</source>
      <translation>开放测试</translation>
    </message>
    <message>
      <source>open accuracy</source>
      <translation>开放正确率</translation>
    </message>
    <message>
      <source>open characters</source>
      <translation>开放字正确率</translation>
    </message>
    <message>
      <source>open chunk F1</source>
      <translation>开放语块 F1</translation>
    </message>
    <message>
      <source>open disambiguation</source>
      <translation>开放消歧正确率</translation>
    </message>
    <message>
      <source>other model</source>
      <translation>切换模型</translation>
    </message>
    <message>
      <source>other tags</source>
      <translation>切换标记</translation>
    </message>
    <message>
      <source>output</source>
      <translation>输出层</translation>
    </message>
    <message>
      <source>over {limit:,} lines are bad; check the format</source>
      <translation>出错的行超过 {limit:,} 行；请检查格式</translation>
    </message>
    <message>
      <source>paper</source>
      <translation>原论文</translation>
    </message>
    <message>
      <source>paper's corpus</source>
      <translation>论文语料</translation>
    </message>
    <message>
      <source>paper's lexicon</source>
      <translation>论文词典</translation>
    </message>
    <message>
      <source>parent</source>
      <translation>上级</translation>
    </message>
    <message>
      <source>phrase</source>
      <translation>短语</translation>
    </message>
    <message>
      <source>phrase label</source>
      <translation>短语标记</translation>
    </message>
    <message>
      <source>phrase-level</source>
      <translation>短语层</translation>
    </message>
    <message>
      <source>pin</source>
      <translation>固定例句</translation>
    </message>
    <message>
      <source>pretrained</source>
      <translation>预训练</translation>
    </message>
    <message>
      <source>pronouns</source>
      <translation>代词类</translation>
    </message>
    <message>
      <source>propose</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>quantity</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>query</source>
      <translation>检索式</translation>
    </message>
    <message>
      <source>read a hand-out</source>
      <translation>读取分发包</translation>
    </message>
    <message>
      <source>reader</source>
      <translation>读者</translation>
    </message>
    <message>
      <source>recent corrections</source>
      <translation>最近的更正</translation>
    </message>
    <message>
      <source>recordings</source>
      <translation>录音</translation>
    </message>
    <message>
      <source>records of who confirmed a word</source>
      <translation>词的确认人记录</translation>
    </message>
    <message>
      <source>respell</source>
      <translation>改词形</translation>
    </message>
    <message>
      <source>retag</source>
      <translation>重标</translation>
    </message>
    <message>
      <source>retag ticked</source>
      <translation>重标勾选项</translation>
    </message>
    <message>
      <source>right \ chosen</source>
      <translation>正确 \ 所选</translation>
    </message>
    <message>
      <source>right → chosen</source>
      <translation>正确 → 所选</translation>
    </message>
    <message>
      <source>run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>save plot</source>
      <translation>保存图表</translation>
    </message>
    <message>
      <source>save scores</source>
      <translation>保存得分</translation>
    </message>
    <message>
      <source>save table</source>
      <translation>保存表格</translation>
    </message>
    <message>
      <source>save the plot</source>
      <translation>保存图</translation>
    </message>
    <message>
      <source>segmentation</source>
      <translation>分词</translation>
    </message>
    <message>
      <source>select</source>
      <translation>选择</translation>
    </message>
    <message>
      <source>sem</source>
      <translation>语义</translation>
    </message>
    <message>
      <source>semantic</source>
      <translation>语义</translation>
    </message>
    <message>
      <source>semantic class</source>
      <translation>语义类</translation>
    </message>
    <message>
      <source>semantic classes</source>
      <translation>语义类</translation>
    </message>
    <message>
      <source>semantically ambiguous</source>
      <translation>语义歧义词</translation>
    </message>
    <message>
      <source>senses</source>
      <translation>义项</translation>
    </message>
    <message>
      <source>senses described anew: {n:,}</source>
      <translation>更新了描述的义项：{n:,}</translation>
    </message>
    <message>
      <source>sentence numbers</source>
      <translation>句子编号</translation>
    </message>
    <message>
      <source>sentences</source>
      <translation>句数</translation>
    </message>
    <message>
      <source>settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>settle</source>
      <translation>裁定</translation>
    </message>
    <message>
      <source>skipped {problem}</source>
      <translation>已跳过：{problem}</translation>
    </message>
    <message>
      <source>sort</source>
      <translation>排序</translation>
    </message>
    <message>
      <source>spans</source>
      <translation>片段</translation>
    </message>
    <message>
      <source>speakers</source>
      <translation>说话人</translation>
    </message>
    <message>
      <source>split</source>
      <translation>拆分</translation>
    </message>
    <message>
      <source>split or merge</source>
      <translation>拆分或合并</translation>
    </message>
    <message>
      <source>stance</source>
      <translation>态度</translation>
    </message>
    <message>
      <source>starts a chunk</source>
      <translation>左边界</translation>
    </message>
    <message>
      <source>still the best</source>
      <translation>仍是最佳</translation>
    </message>
    <message>
      <source>subtitles follow one recording; export one dialog, or a file for each</source>
      <translation>字幕只对应一段录音；请导出一个对话，或每个对话导出一个文件</translation>
    </message>
    <message>
      <source>subtitles need times, and no turn has one</source>
      <translation>字幕需要时间，但所有话轮都没有时间</translation>
    </message>
    <message>
      <source>suggest from this project alone</source>
      <translation>只根据本项目给出建议</translation>
    </message>
    <message>
      <source>tags described anew: {n:,}</source>
      <translation>更新了说明的标记：{n:,}</translation>
    </message>
    <message>
      <source>texts on turns</source>
      <translation>话轮上的文本</translation>
    </message>
    <message>
      <source>texts on words</source>
      <translation>词上的文本</translation>
    </message>
    <message>
      <source>the JSON is broken here</source>
      <translation>JSON 在此处有误</translation>
    </message>
    <message>
      <source>the XML is broken here</source>
      <translation>此处的 XML 有误</translation>
    </message>
    <message>
      <source>the [ at column {column} has no label</source>
      <translation>第 {column} 列的 [ 没有短语标记</translation>
    </message>
    <message>
      <source>the [ before {word} is never closed</source>
      <translation>“{word}”前的 [ 没有闭合</translation>
    </message>
    <message>
      <source>the [{text} at column {column} is empty</source>
      <translation>第 {column} 列的 [{text} 是空的</translation>
    </message>
    <message>
      <source>the encoder's reading</source>
      <translation>编码器的理解</translation>
    </message>
    <message>
      <source>the end of the dialog</source>
      <translation>对话的后一部分</translation>
    </message>
    <message>
      <source>the example “{text}” lacks {word}</source>
      <translation>例句“{text}”中没有 {word}</translation>
    </message>
    <message>
      <source>the file ends inside a sentence; it may be cut short</source>
      <translation>文件在句子中间结束，可能不完整</translation>
    </message>
    <message>
      <source>the file has no values under {names}</source>
      <translation>文件的 {names} 下没有值</translation>
    </message>
    <message>
      <source>the file is over {limit} MB; split it</source>
      <translation>文件超过 {limit} MB；请将其拆分</translation>
    </message>
    <message>
      <source>the file unpacks to over {limit} MB; split it</source>
      <translation>文件解压后超过 {limit} MB；请拆分</translation>
    </message>
    <message>
      <source>the indices of phrases, as in NP-SBJ-1 and NP=2, were left out</source>
      <translation>短语的同指编号（如 NP-SBJ-1、NP=2 中的数字）未导入</translation>
    </message>
    <message>
      <source>the label of a word in the query</source>
      <translation>查询中某个词的标号</translation>
    </message>
    <message>
      <source>the lists of words and tags differ in length</source>
      <translation>词列表与标记列表长度不同</translation>
    </message>
    <message>
      <source>the parents of {name} lead back to it</source>
      <translation>{name} 的上级绕回了它自己</translation>
    </message>
    <message>
      <source>the parser added {added}, dropped {dropped}</source>
      <translation>分析器新增 {added} 处，撤回 {dropped} 处</translation>
    </message>
    <message>
      <source>the phrases cross, are out of order or reach past the words</source>
      <translation>短语相互交叉、顺序有误或超出词的范围</translation>
    </message>
    <message>
      <source>the project</source>
      <translation>整个项目</translation>
    </message>
    <message>
      <source>the quotation marks here do not pair up, or a cell is too long</source>
      <translation>此处引号不配对，或单元格过长</translation>
    </message>
    <message>
      <source>the reference project</source>
      <translation>参考项目</translation>
    </message>
    <message>
      <source>the rest of the reference</source>
      <translation>参考项目的其余部分</translation>
    </message>
    <message>
      <source>the same text with other annotation is in: {titles}</source>
      <translation>文本相同而标注不同的对话：{titles}</translation>
    </message>
    <message>
      <source>the spreadsheet turned a cell into the date {date}; format it as text</source>
      <translation>电子表格把一个单元格转成了日期 {date}；请将其设为文本格式</translation>
    </message>
    <message>
      <source>the table {name} holds a value of the wrong kind</source>
      <translation>数据表 {name} 含有类型错误的值</translation>
    </message>
    <message>
      <source>the tag “{tag}” holds a space</source>
      <translation>标记“{tag}”中含有空格</translation>
    </message>
    <message>
      <source>the tagged words do not spell the text; mend or empty that cell</source>
      <translation>标注的词与文本不符；请修改或清空该单元格</translation>
    </message>
    <message>
      <source>the tier {name} is missing or is there twice</source>
      <translation>层 {name} 缺失或出现了两次</translation>
    </message>
    <message>
      <source>the times were read as milliseconds</source>
      <translation>时间已按毫秒读取</translation>
    </message>
    <message>
      <source>the turn ends before this word</source>
      <translation>话轮在这个词之前已经结束</translation>
    </message>
    <message>
      <source>the word after, {word}</source>
      <translation>后一个词“{word}”</translation>
    </message>
    <message>
      <source>the word at column {column} is only a space</source>
      <translation>第 {column} 列的词只是一个空格</translation>
    </message>
    <message>
      <source>the word before, {word}</source>
      <translation>前一个词“{word}”</translation>
    </message>
    <message>
      <source>the words do not spell the text</source>
      <translation>这些词拼不成该文本</translation>
    </message>
    <message>
      <source>the words under line {line} do not spell its text, and were left out</source>
      <translation>第 {line} 行下属的词与其文本不符，已略去</translation>
    </message>
    <message>
      <source>the words' offsets do not cover the text in order</source>
      <translation>各词的偏移量未依次覆盖文本</translation>
    </message>
    <message>
      <source>the workbook has over {limit:,} cells</source>
      <translation>工作簿的单元格超过 {limit:,} 个</translation>
    </message>
    <message>
      <source>the workbook unpacks to over {limit} MB</source>
      <translation>工作簿解压后超过 {limit} MB</translation>
    </message>
    <message>
      <source>the {bracket} at column {column} closes nothing</source>
      <translation>第 {column} 列的 {bracket} 没有对应的左括号</translation>
    </message>
    <message>
      <source>the {bracket}{text} opened at column {column} is never closed</source>
      <translation>第 {column} 列的 {bracket}{text} 没有闭合</translation>
    </message>
    <message>
      <source>the {n} most used</source>
      <translation>最常用的 {n} 个</translation>
    </message>
    <message>
      <source>there is no encoding named {encoding}</source>
      <translation>没有名为 {encoding} 的编码</translation>
    </message>
    <message>
      <source>there is no tier named {names}</source>
      <translation>没有名为 {names} 的层</translation>
    </message>
    <message>
      <source>these attributes of words were not read: {names}</source>
      <translation>词的这些属性未读取：{names}</translation>
    </message>
    <message>
      <source>these columns were not read: {columns}</source>
      <translation>以下列未读取：{columns}</translation>
    </message>
    <message>
      <source>these keys were not read: {keys}</source>
      <translation>以下键未读取：{keys}</translation>
    </message>
    <message>
      <source>these markers were not read: {markers}</source>
      <translation>未读取这些字段标记：{markers}</translation>
    </message>
    <message>
      <source>these sheets have no text column: {names}</source>
      <translation>以下工作表没有文本列：{names}</translation>
    </message>
    <message>
      <source>these subtitles are damaged; save them again as SRT</source>
      <translation>字幕已损坏；请另存为 SRT</translation>
    </message>
    <message>
      <source>these tiers now have the times of their turns: {names}</source>
      <translation>这些层改用了所属话轮的时间：{names}</translation>
    </message>
    <message>
      <source>these times are not like 00:00:01,000 --&gt; 00:00:03,500</source>
      <translation>时间应写成 00:00:01,000 --&gt; 00:00:03,500 的形式</translation>
    </message>
    <message>
      <source>these values fit no turn or word, and are only kept for export to ELAN or Praat: {names}</source>
      <translation>这些值不属于任何话轮或词，仅保留以便导出到 ELAN 或 Praat：{names}</translation>
    </message>
    <message>
      <source>this ELAN file is damaged ({reason})</source>
      <translation>此 ELAN 文件已损坏（{reason}）</translation>
    </message>
    <message>
      <source>this TextGrid is damaged or cut short; check that Praat opens it</source>
      <translation>此 TextGrid 已损坏或不完整；请检查 Praat 能否打开它</translation>
    </message>
    <message>
      <source>this annotation refers to {name}, which is not there</source>
      <translation>此标注引用的 {name} 不存在</translation>
    </message>
    <message>
      <source>this dialog</source>
      <translation>此对话</translation>
    </message>
    <message>
      <source>this file is read-only</source>
      <translation>此文件是只读的</translation>
    </message>
    <message>
      <source>this has more columns than times, speaker and text; add a header row</source>
      <translation>除时间、说话人和文本外还有其他列；请加一行表头</translation>
    </message>
    <message>
      <source>this has no subtitles: no line is like 00:00:01,000 --&gt; 00:00:03,500</source>
      <translation>其中没有字幕：找不到形如 00:00:01,000 --&gt; 00:00:03,500 的行</translation>
    </message>
    <message>
      <source>this holds numbers or codes rather than words</source>
      <translation>其中是数字或代码，不是文字</translation>
    </message>
    <message>
      <source>this is JSON or a printed list, with no turns that Hualun knows; give each turn a key named text</source>
      <translation>这是 JSON 或打印出的列表，其中没有可识别的话轮；请给每个话轮加上名为 text 的键</translation>
    </message>
    <message>
      <source>this is JSON, but it holds no list of turns</source>
      <translation>这是 JSON，但其中没有话轮列表</translation>
    </message>
    <message>
      <source>this is XML or HTML with no tiers, trees or words that Hualun knows; save its text as plain text</source>
      <translation>这是 XML 或 HTML，其中没有可识别的层、句法树或词；请把文字另存为纯文本</translation>
    </message>
    <message>
      <source>this is a PDF, RTF or LaTeX document; save it as docx or as plain text</source>
      <translation>这是 PDF、RTF 或 LaTeX 文档；请另存为 docx 或纯文本</translation>
    </message>
    <message>
      <source>this is a Praat file, but no TextGrid</source>
      <translation>这是 Praat 文件，但不是 TextGrid</translation>
    </message>
    <message>
      <source>this is a binary Praat file; save it as a text file</source>
      <translation>这是二进制 Praat 文件；请另存为文本文件</translation>
    </message>
    <message>
      <source>this is a folder or a device, not a file</source>
      <translation>这是文件夹或设备，不是文件</translation>
    </message>
    <message>
      <source>this is a lexicon table; import it as a file</source>
      <translation>这是词典表格；请作为文件导入</translation>
    </message>
    <message>
      <source>this is a project file; export under another name</source>
      <translation>这是项目文件；请换一个文件名导出</translation>
    </message>
    <message>
      <source>this is a project, which is opened and not imported</source>
      <translation>这是项目文件，应打开而不是导入</translation>
    </message>
    <message>
      <source>this is a recording; import its transcript, and link it to that</source>
      <translation>这是录音；请先导入转写，再关联这段录音</translation>
    </message>
    <message>
      <source>this is an OpenDocument file; save it as docx or xlsx</source>
      <translation>这是 OpenDocument 文件；请另存为 docx 或 xlsx</translation>
    </message>
    <message>
      <source>this is an archive; unpack it first</source>
      <translation>这是压缩包；请先解压</translation>
    </message>
    <message>
      <source>this is an old or locked Office file; save it as docx, xlsx or text</source>
      <translation>这是旧版或加密的 Office 文件；请另存为 docx、xlsx 或文本</translation>
    </message>
    <message>
      <source>this is no hand-out, so what is new in it is unknown; compare the files instead</source>
      <translation>这不是分发包，无法判断哪些是新内容；请改用文件比较</translation>
    </message>
    <message>
      <source>this is not a code and its words, as in Aa01A01= 人 人物</source>
      <translation>此行不是编码加词语（如 Aa01A01= 人 人物）</translation>
    </message>
    <message>
      <source>this is not a readable Word file</source>
      <translation>这不是可读取的 Word 文件</translation>
    </message>
    <message>
      <source>this is not a readable xlsx workbook</source>
      <translation>这不是可读取的 xlsx 工作簿</translation>
    </message>
    <message>
      <source>this is not a readable xlsx workbook or Word file; it may be cut short</source>
      <translation>这不是可读取的 xlsx 工作簿或 Word 文件，可能不完整</translation>
    </message>
    <message>
      <source>this is not a text file</source>
      <translation>这不是文本文件</translation>
    </message>
    <message>
      <source>this is not a tier, its times and an annotation</source>
      <translation>此行不是层名、时间加标注</translation>
    </message>
    <message>
      <source>this is not an ELAN file, or it has no tiers</source>
      <translation>这不是 ELAN 文件，或其中没有标注层</translation>
    </message>
    <message>
      <source>this is not an entry such as 時間 时间 [shi2 jian1] /time/</source>
      <translation>此行不是“時間 时间 [shi2 jian1] /time/”这样的词条</translation>
    </message>
    <message>
      <source>this is not {encoding} text; name the right encoding</source>
      <translation>这不是 {encoding} 文本；请指定正确的编码</translation>
    </message>
    <message>
      <source>this line has no brackets; a title starts with #</source>
      <translation>此行没有括号；标题应以 # 开头</translation>
    </message>
    <message>
      <source>this line has {n} columns, and the others {width}</source>
      <translation>这一行有 {n} 列，其他行有 {width} 列</translation>
    </message>
    <message>
      <source>this line is not one JSON object</source>
      <translation>此行不是单个 JSON 对象</translation>
    </message>
    <message>
      <source>this project is open, or was not closed properly</source>
      <translation>此项目正在使用，或未正常关闭</translation>
    </message>
    <message>
      <source>this project's own work</source>
      <translation>本项目自己的标注</translation>
    </message>
    <message>
      <source>this row has more cells than the header; quote any separator in a cell</source>
      <translation>此行的单元格比表头多；含分隔符的单元格请加引号</translation>
    </message>
    <message>
      <source>this row names no tag</source>
      <translation>此行没有标记名</translation>
    </message>
    <message>
      <source>this row needs one word in its word column</source>
      <translation>此行的“词”列应恰有一个词</translation>
    </message>
    <message>
      <source>this seems to be CHAT with no @Begin; name the format chat</source>
      <translation>这似乎是缺少 @Begin 的 CHAT 文件；请指定格式 chat</translation>
    </message>
    <message>
      <source>this seems to be Toolbox's interlinear text; import it into ELAN, and save it there</source>
      <translation>这似乎是 Toolbox 的隔行对照文本；请导入 ELAN 后保存</translation>
    </message>
    <message>
      <source>this seems to be a list of words, not speech. A lexicon is a table with the columns word and pos; for a corpus, name the format</source>
      <translation>这似乎是词表，而不是话语。词典应是含 word 和 pos 两列的表格；若是语料，请指定格式</translation>
    </message>
    <message>
      <source>this seems to be a program, its settings or its log, and no transcript</source>
      <translation>这似乎是程序、配置或日志，不是转写</translation>
    </message>
    <message>
      <source>this seems to be a table with no known header; head its columns, or choose them as in --column 2=text</source>
      <translation>这似乎是没有可识别表头的表格；请加上表头，或像 --column 2=text 这样指定各列</translation>
    </message>
    <message>
      <source>this seems to be a word list or dictionary; head its columns word and pos, or name the format jieba</source>
      <translation>这似乎是词表或词典；请加上表头 word 和 pos，或指定格式 jieba</translation>
    </message>
    <message>
      <source>this text is garbled; name its encoding, or save it again as UTF-8</source>
      <translation>文本是乱码；请指定编码，或另存为 UTF-8</translation>
    </message>
    <message>
      <source>this turn ends before it starts</source>
      <translation>这个话轮的结束时间早于开始时间</translation>
    </message>
    <message>
      <source>this turn has no words</source>
      <translation>此话轮没有词</translation>
    </message>
    <message>
      <source>this turn is over {limit:,} characters long; break it up</source>
      <translation>此话轮超过 {limit:,} 个字符；请将其拆开</translation>
    </message>
    <message>
      <source>this word has no form, or a space in a tag</source>
      <translation>这个词没有词形，或标记中含有空格</translation>
    </message>
    <message>
      <source>this word should have the id {id}</source>
      <translation>这个词的编号应为 {id}</translation>
    </message>
    <message>
      <source>tick</source>
      <translation>勾选</translation>
    </message>
    <message>
      <source>tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>time expression, repair, name</source>
      <translation>时间表达、修正、专名</translation>
    </message>
    <message>
      <source>times of turns</source>
      <translation>话轮的时间</translation>
    </message>
    <message>
      <source>times of words</source>
      <translation>词的时间</translation>
    </message>
    <message>
      <source>titles</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>trained on {amount}</source>
      <translation>训练数据：{amount}</translation>
    </message>
    <message>
      <source>trained on {amount}; held out: {scores}</source>
      <translation>训练数据：{amount}；留出集：{scores}</translation>
    </message>
    <message>
      <source>training</source>
      <translation>训练集</translation>
    </message>
    <message>
      <source>training turns</source>
      <translation>训练话轮数</translation>
    </message>
    <message>
      <source>training {job}: epoch {epoch}</source>
      <translation>正在训练{job}模型：第 {epoch} 轮</translation>
    </message>
    <message>
      <source>translation, comment</source>
      <translation>译文、评注</translation>
    </message>
    <message>
      <source>trees</source>
      <translation>句法树</translation>
    </message>
    <message>
      <source>try a tag</source>
      <translation>试换标记</translation>
    </message>
    <message>
      <source>try a word</source>
      <translation>试换词</translation>
    </message>
    <message>
      <source>turn</source>
      <translation>确认话轮</translation>
    </message>
    <message>
      <source>turn {n}</source>
      <translation>第 {n} 话轮</translation>
    </message>
    <message>
      <source>turns without a complete tree</source>
      <translation>句法树未完成的话轮</translation>
    </message>
    <message>
      <source>turns without times</source>
      <translation>没有时间的话轮</translation>
    </message>
    <message>
      <source>turns' imported columns and comments</source>
      <translation>随话轮导入的列和注释</translation>
    </message>
    <message>
      <source>turns' spacing</source>
      <translation>话轮中的空格</translation>
    </message>
    <message>
      <source>two columns are headed as {column}; rename one</source>
      <translation>有两列的表头都是 {column}；请给其中一列改名</translation>
    </message>
    <message>
      <source>type a text</source>
      <translation>输入文本</translation>
    </message>
    <message>
      <source>unchecked</source>
      <translation>未核对</translation>
    </message>
    <message>
      <source>unchecked tags</source>
      <translation>未核对的标记</translation>
    </message>
    <message>
      <source>unchecked values of layers</source>
      <translation>标注层中未核对的值</translation>
    </message>
    <message>
      <source>unconfirmed word</source>
      <translation>未确认的词</translation>
    </message>
    <message>
      <source>under {parent}</source>
      <translation>上级为 {parent}</translation>
    </message>
    <message>
      <source>undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>unit {n}</source>
      <translation>单元 {n}</translation>
    </message>
    <message>
      <source>unlikely ones</source>
      <translation>可能性较小的</translation>
    </message>
    <message>
      <source>unwrap</source>
      <translation>解除</translation>
    </message>
    <message>
      <source>use</source>
      <translation>启用</translation>
    </message>
    <message>
      <source>uses</source>
      <translation>用例</translation>
    </message>
    <message>
      <source>values of imported tiers that are in no layer</source>
      <translation>导入的层中未成为标注层的值</translation>
    </message>
    <message>
      <source>values of spans</source>
      <translation>片段的值</translation>
    </message>
    <message>
      <source>verbs</source>
      <translation>动词类</translation>
    </message>
    <message>
      <source>with 2+ senses</source>
      <translation>多义项词</translation>
    </message>
    <message>
      <source>with glosses</source>
      <translation>带释义</translation>
    </message>
    <message>
      <source>with tags</source>
      <translation>带标记</translation>
    </message>
    <message>
      <source>with the history, so that undo works</source>
      <translation>带历史记录，可以撤销</translation>
    </message>
    <message>
      <source>without the history and deleted text</source>
      <translation>不带历史记录和已删除的文本</translation>
    </message>
    <message>
      <source>without {word}</source>
      <translation>去掉“{word}”</translation>
    </message>
    <message>
      <source>word F1</source>
      <translation>分词 F1</translation>
    </message>
    <message>
      <source>words</source>
      <translation>词</translation>
    </message>
    <message>
      <source>words or trees learnt from</source>
      <translation>用于训练的词数或句法树数</translation>
    </message>
    <message>
      <source>words should follow this line</source>
      <translation>此行之后应有词</translation>
    </message>
    <message>
      <source>words that list several tags got the first, unchecked: {n:,}</source>
      <translation>列有多个标记的词取了第一个，记为未核对：{n:,}</translation>
    </message>
    <message>
      <source>wrap</source>
      <translation>组成短语</translation>
    </message>
    <message>
      <source>xlsx cannot hold the cell that starts {text!r}; use CSV</source>
      <translation>xlsx 无法保存以 {text!r} 开头的单元格；请改用 CSV</translation>
    </message>
    <message>
      <source>xlsx holds at most {limit:,} rows; use CSV</source>
      <translation>xlsx 最多容纳 {limit:,} 行；请改用 CSV</translation>
    </message>
    <message>
      <source>{address} asks for a password.</source>
      <translation>{address} 需要密码。</translation>
    </message>
    <message>
      <source>{address} could not be reached: {reason}</source>
      <translation>无法连接 {address}：{reason}</translation>
    </message>
    <message>
      <source>{address} did not accept that user and password ({reason}).</source>
      <translation>{address} 不接受该用户名和密码（{reason}）。</translation>
    </message>
    <message>
      <source>{address} did not prove that it is your server, so no password was sent. Have it ask for scram-sha-256, or add ?sslmode=verify-full&amp;sslrootcert=FILE to the address.</source>
      <translation>{address} 未能证明它是你的服务器，因此没有发送密码。请让它要求 scram-sha-256，或在地址后加上 ?sslmode=verify-full&amp;sslrootcert=FILE。</translation>
    </message>
    <message>
      <source>{address} holds a project already. It was left as it is.</source>
      <translation>{address} 中已有项目，未作改动。</translation>
    </message>
    <message>
      <source>{address} must be upgraded first. Ask a manager to open it with this Hualun.</source>
      <translation>{address} 需要先升级。请管理员用此版本的 Hualun 打开它。</translation>
    </message>
    <message>
      <source>{address} offers no encryption, so no password was sent. Turn on ssl on the server or, on a network that you trust, add ?sslmode=prefer to the address.</source>
      <translation>{address} 不支持加密，因此没有发送密码。请在服务器上开启 ssl；若网络可信，也可在地址后加上 ?sslmode=prefer。</translation>
    </message>
    <message>
      <source>{address} was upgraded by a newer Hualun. Upgrade yours to work in it.</source>
      <translation>{address} 已由更新版本的 Hualun 升级。请先升级你的 Hualun。</translation>
    </message>
    <message>
      <source>{confirmed:,} of {words:,} confirmed</source>
      <translation>已确认 {confirmed:,} / {words:,}</translation>
    </message>
    <message>
      <source>{counted} The part has {n:,} of them.</source>
      <translation>{counted}其中这一部分有 {n:,} 个。</translation>
    </message>
    <message>
      <source>{counted} {n:,} more are unconfirmed, and left out.</source>
      <translation>{counted}另有 {n:,} 个未确认，未计入。</translation>
    </message>
    <message>
      <source>{counted} {n:,} more have no such tag yet.</source>
      <translation>{counted}另有 {n:,} 个尚无此类标记。</translation>
    </message>
    <message>
      <source>{count} doubtful</source>
      <translation>{count} 处存疑</translation>
    </message>
    <message>
      <source>{count} in {name}</source>
      <translation>{name}中的 {count}</translation>
    </message>
    <message>
      <source>{count} of this turn still to choose.</source>
      <translation>此话轮还有 {count}待选义项。</translation>
    </message>
    <message>
      <source>{count} so far</source>
      <translation>目前 {count}</translation>
    </message>
    <message>
      <source>{count}, the most suspect first</source>
      <translation>{count}，最可疑的在前</translation>
    </message>
    <message>
      <source>{done:,} of {total:,} words confirmed</source>
      <translation>已确认 {done:,} / {total:,} 个词</translation>
    </message>
    <message>
      <source>{errors} in {words}, {new:,} on new words</source>
      <translation>{words}中有 {errors}，其中 {new:,} 处是新词</translation>
    </message>
    <message>
      <source>{family} model</source>
      <translation>{family}模型</translation>
    </message>
    <message>
      <source>{file} cannot be used: {cause}.</source>
      <translation>无法使用 {file}：{cause}。</translation>
    </message>
    <message>
      <source>{finished} of {dialogs} finished</source>
      <translation>已完成 {finished} / {dialogs}</translation>
    </message>
    <message>
      <source>{folder} lacks {files}. An encoder is made from config.json, vocab.txt and model.safetensors; weights in other formats are not read.</source>
      <translation>{folder} 缺少 {files}。编码器由 config.json、vocab.txt 和 model.safetensors 生成；不读取其他格式的权重。</translation>
    </message>
    <message>
      <source>{form} has no other sense.</source>
      <translation>“{form}”没有其他义项。</translation>
    </message>
    <message>
      <source>{guideline}  E.g. {examples}</source>
      <translation>{guideline}  例：{examples}</translation>
    </message>
    <message>
      <source>{hits} cannot be retagged, and will be left</source>
      <translation>{hits}无法重新标注，将保持不变</translation>
    </message>
    <message>
      <source>{hits}, {ticked:,} ticked</source>
      <translation>{hits}，已勾选 {ticked:,} 条</translation>
    </message>
    <message>
      <source>{job}, {family}</source>
      <translation>{job}，{family}</translation>
    </message>
    <message>
      <source>{key} to answer</source>
      <translation>按 {key} 作答</translation>
    </message>
    <message>
      <source>{layer} of {speaker}, in every dialog</source>
      <translation>{speaker} 在所有对话中的 {layer}</translation>
    </message>
    <message>
      <source>{left} before, {right} after</source>
      <translation>左 {left} 右 {right}</translation>
    </message>
    <message>
      <source>{method} α = {alpha:.2f} was chosen without the open test.</source>
      <translation>{method}α = {alpha:.2f} 的选定未使用开放测试数据。</translation>
    </message>
    <message>
      <source>{model}, behind the data</source>
      <translation>{model}，落后于数据</translation>
    </message>
    <message>
      <source>{n:,} changed dialogs</source>
      <translation>{n:,} 段修改的对话</translation>
    </message>
    <message>
      <source>{n:,} changed senses</source>
      <translation>{n:,} 个修改的义项</translation>
    </message>
    <message>
      <source>{n:,} changed tags</source>
      <translation>{n:,} 个修改的标记</translation>
    </message>
    <message>
      <source>{n:,} changed turns</source>
      <translation>{n:,} 个修改的话轮</translation>
    </message>
    <message>
      <source>{n:,} confirmed places</source>
      <translation>{n:,} 处已确认</translation>
    </message>
    <message>
      <source>{n:,} confirmed words</source>
      <translation>{n:,} 个已确认的词</translation>
    </message>
    <message>
      <source>{n:,} conflicts</source>
      <translation>{n:,} 处冲突</translation>
    </message>
    <message>
      <source>{n:,} deleted dialogs</source>
      <translation>{n:,} 段删除的对话</translation>
    </message>
    <message>
      <source>{n:,} deleted senses</source>
      <translation>{n:,} 个删除的义项</translation>
    </message>
    <message>
      <source>{n:,} deleted tags</source>
      <translation>{n:,} 个删除的标记</translation>
    </message>
    <message>
      <source>{n:,} deleted turns</source>
      <translation>{n:,} 个删除的话轮</translation>
    </message>
    <message>
      <source>{n:,} dialogs</source>
      <translation>{n:,} 段对话</translation>
    </message>
    <message>
      <source>{n:,} disagreements</source>
      <translation>{n:,} 处分歧</translation>
    </message>
    <message>
      <source>{n:,} entries</source>
      <translation>{n:,} 个条目</translation>
    </message>
    <message>
      <source>{n:,} errors</source>
      <translation>{n:,} 处错误</translation>
    </message>
    <message>
      <source>{n:,} files</source>
      <translation>{n:,} 个文件</translation>
    </message>
    <message>
      <source>{n:,} hits</source>
      <translation>{n:,} 条检索结果</translation>
    </message>
    <message>
      <source>{n:,} layer values</source>
      <translation>{n:,} 个标注层的值</translation>
    </message>
    <message>
      <source>{n:,} layers</source>
      <translation>{n:,} 个标注层</translation>
    </message>
    <message>
      <source>{n:,} new dialogs</source>
      <translation>{n:,} 段新对话</translation>
    </message>
    <message>
      <source>{n:,} new senses</source>
      <translation>{n:,} 个新义项</translation>
    </message>
    <message>
      <source>{n:,} new tags</source>
      <translation>{n:,} 个新标记</translation>
    </message>
    <message>
      <source>{n:,} new turns</source>
      <translation>{n:,} 个新话轮</translation>
    </message>
    <message>
      <source>{n:,} of them have these tags already</source>
      <translation>其中 {n:,} 个已是这些标记</translation>
    </message>
    <message>
      <source>{n:,} phrases</source>
      <translation>{n:,} 个短语</translation>
    </message>
    <message>
      <source>{n:,} places</source>
      <translation>{n:,} 处</translation>
    </message>
    <message>
      <source>{n:,} senses</source>
      <translation>{n:,} 个义项</translation>
    </message>
    <message>
      <source>{n:,} suspects</source>
      <translation>{n:,} 个疑似错误</translation>
    </message>
    <message>
      <source>{n:,} tags</source>
      <translation>{n:,} 个标记</translation>
    </message>
    <message>
      <source>{n:,} trees</source>
      <translation>{n:,} 棵句法树</translation>
    </message>
    <message>
      <source>{n:,} turns</source>
      <translation>{n:,} 个话轮</translation>
    </message>
    <message>
      <source>{n:,} unconfirmed uses</source>
      <translation>{n:,} 个未确认的用例</translation>
    </message>
    <message>
      <source>{n:,} unconfirmed words</source>
      <translation>{n:,} 个未确认的词</translation>
    </message>
    <message>
      <source>{n:,} uses</source>
      <translation>{n:,} 个用例</translation>
    </message>
    <message>
      <source>{n:,} values</source>
      <translation>{n:,} 条标注</translation>
    </message>
    <message>
      <source>{n:,} words</source>
      <translation>{n:,} 个词</translation>
    </message>
    <message>
      <source>{names} may be no speaker, and stays in the text</source>
      <translation>{names} 未必是说话人，已留在文本中</translation>
    </message>
    <message>
      <source>{name} can be merged only into another layer of its kind.</source>
      <translation>{name} 只能合并到另一个同类的标注层。</translation>
    </message>
    <message>
      <source>{name} can be merged only into another {kind}.</source>
      <translation>{name} 只能并入另一个{kind}。</translation>
    </message>
    <message>
      <source>{name} cannot be below itself.</source>
      <translation>{name} 不能归在它自己之下。</translation>
    </message>
    <message>
      <source>{name} does not fit config.json</source>
      <translation>{name} 与 config.json 不符</translation>
    </message>
    <message>
      <source>{name} is listed twice, and differently</source>
      <translation>{name} 列了两次，且内容不同</translation>
    </message>
    <message>
      <source>{name} is missing</source>
      <translation>缺少 {name}</translation>
    </message>
    <message>
      <source>{name} is not in the tag sets, and only a manager can add it.</source>
      <translation>标记集中没有 {name}，只有管理员才能添加。</translation>
    </message>
    <message>
      <source>{name} is one of {values}.</source>
      <translation>{name} 只能取 {values} 之一。</translation>
    </message>
    <message>
      <source>{name} is there already; choose another folder</source>
      <translation>{name} 已存在；请另选一个文件夹</translation>
    </message>
    <message>
      <source>{name} will be too large for Hualun to read back. Export fewer dialogs, or a file for each.</source>
      <translation>{name} 过大，Hualun 将无法再导入它。请少导出一些对话，或每个对话导出一个文件。</translation>
    </message>
    <message>
      <source>{name}: automatic</source>
      <translation>{name}：自动</translation>
    </message>
    <message>
      <source>{new} in place of {word}</source>
      <translation>把“{word}”换成“{new}”</translation>
    </message>
    <message>
      <source>{n} more online</source>
      <translation>另有 {n} 人在线</translation>
    </message>
    <message>
      <source>{n} of {conflicts} settled; Merge leaves the rest open.</source>
      <translation>{conflicts}中已裁定 {n} 处；合并时其余冲突保持未决。</translation>
    </message>
    <message>
      <source>{n} to look at</source>
      <translation>{n} 个待查看</translation>
    </message>
    <message>
      <source>{n}-grams</source>
      <translation>{n} 元组</translation>
    </message>
    <message>
      <source>{owner} cannot have both “{one}” and “{other}”.</source>
      <translation>{owner} 不能同时有“{one}”和“{other}”。</translation>
    </message>
    <message>
      <source>{path} could not be opened. Check that it is there and that you may read it.</source>
      <translation>无法打开 {path}。请检查文件是否存在，以及是否有读取权限。</translation>
    </message>
    <message>
      <source>{path} could not be read or written ({error}). Its disk may be full or disconnected.</source>
      <translation>无法读写 {path}（{error}）。磁盘可能已满或已断开。</translation>
    </message>
    <message>
      <source>{path} could not be read or written: {error}.</source>
      <translation>无法读写 {path}：{error}。</translation>
    </message>
    <message>
      <source>{path} exists already. To replace it, give its full name.</source>
      <translation>{path} 已存在。如要替换，请输入完整的文件名。</translation>
    </message>
    <message>
      <source>{path} has been closed.</source>
      <translation>{path} 已关闭。</translation>
    </message>
    <message>
      <source>{path} is a folder, not a file.</source>
      <translation>{path} 是文件夹，不是文件。</translation>
    </message>
    <message>
      <source>{path} is damaged ({detail}). It was left as it is.</source>
      <translation>{path} 已损坏（{detail}）。文件未作改动。</translation>
    </message>
    <message>
      <source>{path} is not a Hualun project. It was left as it is.</source>
      <translation>{path} 不是 Hualun 项目。文件未作改动。</translation>
    </message>
    <message>
      <source>{path} is open on another computer ({holder}), and two computers cannot share it safely. To work side by side, ask for a hand-out (hualun handout). If that computer has crashed, try again in {minutes} minutes.</source>
      <translation>{path} 已在另一台计算机（{holder}）上打开，两台计算机无法安全地共用。如需同时工作，请索取分发包（hualun handout）。若那台计算机已崩溃，请在 {minutes} 分钟后重试。</translation>
    </message>
    <message>
      <source>{path} lacks the latest edits of {holder}, who did not close it. Open and close it on that computer, and let it sync. To go on without those edits, delete {lock}.</source>
      <translation>{holder} 没有关闭 {path}，文件中缺少其最近的编辑。请在那台电脑上打开再关闭它，并等待同步。若要放弃那些编辑继续工作，请删除 {lock}。</translation>
    </message>
    <message>
      <source>{path} must be upgraded, but is open in another program. Close it there, and try again.</source>
      <translation>{path} 需要升级，但正被另一个程序打开。请先在那里关闭，然后重试。</translation>
    </message>
    <message>
      <source>{path} or its folder is read-only, so nothing was changed. Save a copy, and work in that.</source>
      <translation>{path} 或其所在文件夹为只读，未作任何改动。请保存副本，在副本中工作。</translation>
    </message>
    <message>
      <source>{path} was deleted, moved or replaced while it was open, and takes no more edits. Save a copy now: it will hold all your work.</source>
      <translation>{path} 在打开期间被删除、移动或替换，不能再编辑。请立即保存副本，你的全部工作都会保留在副本中。</translation>
    </message>
    <message>
      <source>{path} was opened on another computer ({holder}) while this one was away. Close it here.</source>
      <translation>本机离线期间，{path} 已在另一台计算机（{holder}）上打开。请在本机关闭它。</translation>
    </message>
    <message>
      <source>{path} was overwritten while it was open, and takes no more edits. Close it, and open it again or restore a backup.</source>
      <translation>{path} 在打开期间被覆盖，不能再编辑。请关闭后重新打开，或恢复备份。</translation>
    </message>
    <message>
      <source>{path} was saved by a newer Hualun. Upgrade to open it. It was left as it is.</source>
      <translation>{path} 由更新版本的 Hualun 保存，请升级后再打开。文件未作改动。</translation>
    </message>
    <message>
      <source>{pos} alone</source>
      <translation>只标 {pos}</translation>
    </message>
    <message>
      <source>{problem}. To read it as a turn a line, name the format tagged</source>
      <translation>{problem}。若要按每行一个话轮读取，请指定格式 tagged</translation>
    </message>
    <message>
      <source>{reason} The lexicon lacks that sense.</source>
      <translation>{reason}词典中没有该义项。</translation>
    </message>
    <message>
      <source>{sense} is added. F2 gives it a gloss.</source>
      <translation>已添加 {sense}。按 F2 填写释义。</translation>
    </message>
    <message>
      <source>{sense} is not among the senses offered for {word}: {senses}.</source>
      <translation>{sense} 不在“{word}”的候选义项中：{senses}。</translation>
    </message>
    <message>
      <source>{sense} is not in the tag sets.</source>
      <translation>标记集中没有 {sense}。</translation>
    </message>
    <message>
      <source>{server} sent a wrong copy of {file}, which was deleted. Try again, or use another mirror.</source>
      <translation>{server} 发来的 {file} 有误，已删除。请重试，或换一个镜像站。</translation>
    </message>
    <message>
      <source>{share:.0%} alike</source>
      <translation>相似度 {share:.0%}</translation>
    </message>
    <message>
      <source>{source}, {problem}. {outcome}</source>
      <translation>{source}，{problem}。{outcome}</translation>
    </message>
    <message>
      <source>{source}: {problem}. {outcome}</source>
      <translation>{source}：{problem}。{outcome}</translation>
    </message>
    <message>
      <source>{state} (just changed)</source>
      <translation>{state}（刚有变动）</translation>
    </message>
    <message>
      <source>{tag}: {definition}</source>
      <translation>{tag}：{definition}</translation>
    </message>
    <message>
      <source>{text} at column {column} has no tag</source>
      <translation>第 {column} 列的“{text}”没有标记</translation>
    </message>
    <message>
      <source>{title}, turn {number}</source>
      <translation>{title}，第 {number} 个话轮</translation>
    </message>
    <message>
      <source>{turns} compared: {count}, {n} settled.</source>
      <translation>已比较 {turns}：{count}，已裁定 {n} 处。</translation>
    </message>
    <message>
      <source>{user} is no annotator or manager of this project.</source>
      <translation>{user} 不是本项目的标注员或管理员。</translation>
    </message>
    <message>
      <source>{user} is not in the team of {address}. Ask a manager.</source>
      <translation>{user} 不是 {address} 的成员。请联系管理员。</translation>
    </message>
    <message>
      <source>{user} is not in this project.</source>
      <translation>{user} 不是本项目的成员。</translation>
    </message>
    <message>
      <source>{value} is not text</source>
      <translation>{value} 不是文本</translation>
    </message>
    <message>
      <source>{who} has changed the turn that you are in: “{name}”.</source>
      <translation>{who} 修改了你所在的话轮：“{name}”。</translation>
    </message>
    <message>
      <source>{who} has confirmed nothing here.</source>
      <translation>{who} 在此处没有确认任何内容。</translation>
    </message>
    <message>
      <source>{who} has just changed this by undoing “{name}”. Look at it, and try again.</source>
      <translation>{who} 刚刚撤销了“{name}”，此处已有改动。请查看后再试。</translation>
    </message>
    <message>
      <source>{who} has just changed this: “{name}”. Look at it, and try again.</source>
      <translation>{who} 刚刚改动了此处：“{name}”。请查看后再试。</translation>
    </message>
    <message>
      <source>{who} is training now. You will get that model when it is done.</source>
      <translation>{who} 正在训练。完成后你也会得到该模型。</translation>
    </message>
    <message>
      <source>{words} and the layers of {turns}</source>
      <translation>{words}及 {turns}的标注层</translation>
    </message>
    <message>
      <source>{words} of this dialog, on screen or not, have only a suggestion</source>
      <translation>此对话中有 {words}只有建议（含屏幕之外的）</translation>
    </message>
    <message>
      <source>{word} cannot be split there.</source>
      <translation>“{word}”不能在此处拆分。</translation>
    </message>
    <message>
      <source>{word} has a slash but no tag; write _ for a missing one</source>
      <translation>“{word}”有斜杠但没有标记；缺少的标记请写作 _</translation>
    </message>
    <message>
      <source>{word} has no POS</source>
      <translation>“{word}”没有词性</translation>
    </message>
    <message>
      <source>{word} has no POS, and is in the lexicon already</source>
      <translation>{word} 没有词性，且已在词典中</translation>
    </message>
    <message>
      <source>{word} has several POS and several classes; give each POS a row</source>
      <translation>{word} 有多个词性和多个语义类；请每个词性写一行</translation>
    </message>
    <message>
      <source>{word} is missing</source>
      <translation>缺少“{word}”</translation>
    </message>
    <message>
      <source>{word} is {sense}</source>
      <translation>“{word}”是 {sense}</translation>
    </message>
    <message>
      <source>{word} is {sense} rather than {rival}</source>
      <translation>“{word}”是 {sense}，而不是 {rival}</translation>
    </message>
    <message>
      <source>{word} should stand here; a tree cannot change words</source>
      <translation>此处应为“{word}”；句法树不能改动词语</translation>
    </message>
    <message>
      <source>{word} tagged {sense}</source>
      <translation>把“{word}”标为 {sense}</translation>
    </message>
    <message>
      <source>{word}, {n} words after</source>
      <translation>后面第 {n} 个词“{word}”</translation>
    </message>
    <message>
      <source>{word}, {n} words before</source>
      <translation>前面第 {n} 个词“{word}”</translation>
    </message>
    <message>
      <source>α curve</source>
      <translation>α 曲线</translation>
    </message>
    <message>
      <source>“previous” goes only with what a whole turn has, such as speaker.</source>
      <translation>“previous”只能用于整个话轮的属性，如 speaker。</translation>
    </message>
    <message>
      <source>“{found}” stands where {what} should.</source>
      <translation>此处应为{what}，而不是“{found}”。</translation>
    </message>
    <message>
      <source>“{heading}”: {problem}</source>
      <translation>“{heading}”：{problem}</translation>
    </message>
    <message>
      <source>“{key}” is missing or has a wrong value</source>
      <translation>“{key}”缺失或取值有误</translation>
    </message>
    <message>
      <source>“{name}” cannot be undone, because {who} has since changed the same place: “{other}”.</source>
      <translation>无法撤销“{name}”，因为 {who} 此后改动了同一处：“{other}”。</translation>
    </message>
    <message>
      <source>“{name}” cannot name a layer: Hualun uses that name itself.</source>
      <translation>“{name}”不能作为标注层的名称：Hualun 自己使用这个名称。</translation>
    </message>
    <message>
      <source>“{name}” cannot name a layer: use letters, digits and _, and start with a letter.</source>
      <translation>“{name}”不能作为标注层的名称：请使用字母、数字和 _，并以字母开头。</translation>
    </message>
    <message>
      <source>“{name}” cannot name a tag: a name is one word, with no spaces.</source>
      <translation>“{name}”不能用作标记名：名称须是一个词，不含空格。</translation>
    </message>
    <message>
      <source>“{name}” is none of {choices}.</source>
      <translation>“{name}”不是 {choices} 之一。</translation>
    </message>
    <message>
      <source>“{text}” is not a clear time; write seconds as 83.5, or 1:23.5</source>
      <translation>无法确定时间“{text}”；秒数请写成 83.5 或 1:23.5</translation>
    </message>
    <message>
      <source>“{value}” is neither yes nor no</source>
      <translation>“{value}”既不是“是”也不是“否”</translation>
    </message>
    <message>
      <source>… and {more:,} more, {all:,} in all</source>
      <translation>……另有 {more:,} 条，共 {all:,} 条</translation>
    </message>
    <message>
      <source>‹ Back</source>
      <translation>‹ 返回</translation>
    </message>
    <message>
      <source>≠ The networks' own choices, {own}, are no listed sense. Fusion settles on {fused}.</source>
      <translation>≠ 两个网络各自选出的 {own} 不是词典中的义项，融合后定为 {fused}。</translation>
    </message>
  </context>
</TS>
